"""Where a document comes from, and reading it again."""
