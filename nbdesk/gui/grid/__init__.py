"""The grid of cells that the data, the results and the history share."""
