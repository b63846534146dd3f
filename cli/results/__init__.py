"""The commands that read results: tables, files, similar papers and queries."""
