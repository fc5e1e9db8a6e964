"""Opening, saving, exporting, reloading and recovering; the program's own files."""
