"""The Edits page, and the controls with which other pages let the user correct the map."""
