"""The likelihood of a text."""
