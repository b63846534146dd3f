"""CSV files, workbooks and Parquet: their headers, and their rows as records."""
