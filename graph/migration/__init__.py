"""Reads and converts what earlier releases stored."""
