"""Figures as wide as a journal's page, drawn with matplotlib."""
