"""What is handed back: a classified sheet or the history, with a summary for whoever reads it."""
