"""The results of classifying a whole sheet."""
