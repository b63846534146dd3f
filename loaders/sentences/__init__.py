"""Sentence models: where their files come from, and how they turn a text into a vector."""
