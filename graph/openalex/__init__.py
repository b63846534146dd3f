"""What a workspace remembers of its dealings with OpenAlex."""
