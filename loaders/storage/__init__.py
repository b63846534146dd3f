"""The form in which records are stored, with the hashed keys that find them again."""
