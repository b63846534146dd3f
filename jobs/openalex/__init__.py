"""Completing and growing a corpus from OpenAlex."""
