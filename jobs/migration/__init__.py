"""Brings a workspace that an older citeloom wrote up to the current format."""
