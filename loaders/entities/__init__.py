"""The people, venues, keywords, institutions and countries that papers name, however spelled."""
