"""What the user of a classifier has done with it, which is kept apart from its file."""
