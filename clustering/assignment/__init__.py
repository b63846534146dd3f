"""Placing new papers in the clusters of a finished run."""
