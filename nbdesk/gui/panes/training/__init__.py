"""The training pane: what the model has learned."""
