"""Lists merged records and near misses, and lets the user correct them."""
