"""Tuning: what to change so that a model predicts better, learned from its training rows alone."""
