"""P(value | class), with a file for each kind of column."""
