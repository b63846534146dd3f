"""Which earlier source a file is a new version of, and which records it replaces."""
