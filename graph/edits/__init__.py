"""The user's edits: their log, and how each kind is written and taken back."""
