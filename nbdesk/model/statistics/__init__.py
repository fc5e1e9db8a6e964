"""What is known of each column in each class, as plain data, and how it is counted from rows.

Each kind of statistics is a frozen dataclass that has no row in it. A `Tally` holds one together with what
each row gave it.
"""
