"""From titles, abstracts and references to counted terms."""
