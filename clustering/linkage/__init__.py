"""Witsenburg's similarities, and agglomerative clustering by them."""
