"""The prediction pane: the form, the verdict and the working."""
