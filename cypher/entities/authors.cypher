// The authors in any of these blocks, and those who have lost papers.
MATCH (a:Author) WHERE a.match_key IS NOT NULL
  AND (any(block IN a.blocks WHERE block IN $blocks)
       OR COUNT { (a)-[:WROTE]->() } <> reduce(sum = 0, uses IN a.counts | sum + uses))
RETURN collect([id(a), a {.match_key, .name, .spellings, .counts, .blocks, .orcid}]) AS nodes
