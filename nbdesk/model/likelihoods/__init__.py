"""P(x | c) for each kind of column. A likelihood is made from statistics and a method, and keeps no rows."""
