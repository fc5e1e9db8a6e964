"""What a table starts with: each column's kind, the class column and the smoothing."""
