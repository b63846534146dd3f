"""The steps of linking papers to their authors, venues, keywords, institutions and countries."""
