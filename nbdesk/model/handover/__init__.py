"""A model without its rows, and what that still tells of them."""
