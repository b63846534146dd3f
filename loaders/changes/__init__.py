"""What a small load or removal can change, so that the rest of a large corpus need not be read."""
