UNWIND $nodes AS node
MATCH (p) WHERE id(p) = node
RETURN collect(p {
  node, .id, .venue, .keywords, .index_terms, .addresses, .institutions, .countries,
  .authors, .author_orcids, .author_ids, .author_addresses, .corresponding
}) AS papers
