"""A whole sheet: reading it, matching its columns, its results, and the user's review of them."""
