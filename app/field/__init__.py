"""The Field page: who publishes, where, when, and what they cite."""
