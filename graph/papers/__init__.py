"""Reading and writing papers, their links and the sources that they came from."""
