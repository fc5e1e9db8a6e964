"""The form: its fields, where they stand, and the factors beside them."""
