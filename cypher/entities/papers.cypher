UNWIND $nodes AS node
MATCH (p) WHERE id(p) = node
RETURN collect([
  node,
  p {
    .id, .venue, .keywords, .index_terms, .addresses, .institutions, .countries,
    .authors, .author_orcids, .author_ids, .author_addresses, .corresponding
  },
  [(a:Author)-[w:WROTE]->(p) WHERE a.match_key IS NOT NULL | [w.position - 1, a.match_key]]
]) AS papers
