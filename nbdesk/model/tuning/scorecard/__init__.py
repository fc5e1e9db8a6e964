"""Learns a scorecard. `learning` has the procedure, and `regression` the formula that it fits."""
