"""One file for each export format, and `detection.py`, which tells them apart."""
