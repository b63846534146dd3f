"""The report: one outline of a field, written as a web page or as a Word document."""
