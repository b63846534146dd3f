"""The commands that put papers in, correct them and take them out."""
