"""What each reference cites: a loaded paper, or a work outside the corpus."""
