"""From terms and links to one short vector for each paper."""
