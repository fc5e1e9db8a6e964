"""Tables of figures with a column per class: the probability tables, the working, the confusion matrix."""
