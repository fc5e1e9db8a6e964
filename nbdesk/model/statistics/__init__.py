"""What is counted in each column. It is plain data, from which a likelihood is made."""
