"""The record of classified items."""
