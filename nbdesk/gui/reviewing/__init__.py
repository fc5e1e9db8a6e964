"""What the results and the history share: counts per class, review by keyboard, and saving."""
