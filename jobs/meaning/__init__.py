"""What papers mean: their vectors from a sentence model, and the search that uses them."""
