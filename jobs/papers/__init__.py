"""The jobs that put papers into a workspace and take them out."""
