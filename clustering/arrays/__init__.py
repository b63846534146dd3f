"""General work on dense and sparse arrays, which knows nothing about papers."""
