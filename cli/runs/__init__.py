"""The commands that make runs and topics, and correct them."""
