"""The jobs that make runs, add papers to them and change their topics."""
