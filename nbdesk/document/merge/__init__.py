"""A three-way merge of the file as it was read (old), the file as it is now (new), and the document (own)."""
