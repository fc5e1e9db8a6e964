"""The only ways in which a document changes."""
