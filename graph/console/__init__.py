"""Running a user's own Cypher, which may only read."""
