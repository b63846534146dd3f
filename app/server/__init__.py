"""Serving the dashboard, and deciding who gets in."""
