"""How far to trust a model, measured on rows that it has not seen."""
