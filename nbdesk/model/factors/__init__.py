"""What every likelihood hands to the views: factors, as lines of a working and as rows of a table."""
