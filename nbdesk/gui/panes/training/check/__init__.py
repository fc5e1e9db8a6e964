"""The Check tab: how far to trust the model."""
