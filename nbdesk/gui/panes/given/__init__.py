"""Bayes' rule explained, for a document of given probabilities."""
