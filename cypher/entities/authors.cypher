UNWIND $nodes AS node
MATCH (a) WHERE id(a) = node
RETURN collect([
  node,
  a {.match_key, .name, .spellings, .counts, .blocks, .orcid},
  [(a)-[w:WROTE]->(p:Paper) WHERE p.digest IS NOT NULL | [id(p), w.position, w.corresponding]]
]) AS nodes
