"""Where in a grid of cells the table is, and what its columns are called."""
