"""Clients of online services."""
