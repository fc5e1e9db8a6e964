"""From a table and its settings to a model."""
