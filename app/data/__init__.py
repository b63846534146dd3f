"""What the pages read from the database, cached until the workspace changes."""
