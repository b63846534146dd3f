"""Folders, archives and compressed files, opened as streams."""
