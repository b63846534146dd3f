"""How the user's corrections divide papers, in the run that they were made in and in others."""
