"""The Topic page."""
