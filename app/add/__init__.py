"""The Add papers page."""
