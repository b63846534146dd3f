"""Which records are one paper, what that paper says, and what it cites."""
