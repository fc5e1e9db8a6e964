"""The open document, its model and its check, as all the panes share them."""
