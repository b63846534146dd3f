// A page of a cluster's papers: those that the full-text search `$found`, and those that match each
// of the `$patterns`, which also find a word inside an id or a longer word. Papers with no value sort last.
MATCH (:Cluster {id: $cluster})<-[:IN_CLUSTER]-(m {rank: 1})<-[:HAS_MEMBERSHIP]-(p)
WHERE ($subcluster IS NULL OR EXISTS { (m)-[:IN_SUBCLUSTER]->({index: $subcluster}) })
  AND (p.id IN $found OR NOT $only_found AND all(pattern IN $patterns WHERE
        any(text IN [p.id, p.title, p.doi, p.abstract] + coalesce(p.authors, [])
            WHERE normalize(text, NFD) =~ pattern)))
WITH m, p, CASE $sort
  WHEN 'title' THEN toLower(p.title)
  WHEN 'year' THEN p.year
  WHEN 'cited' THEN COUNT { (p)<-[:CITES]-(:!Excluded) }
  WHEN 'times_cited' THEN p.times_cited
  ELSE m.score END AS value
WITH m, p ORDER BY value IS NULL, CASE WHEN $descending THEN value END DESC, value, p.id
SKIP $skip LIMIT $limit
RETURN p.id AS id, m.score AS score, m.via AS via,
       head([(m)-[:IN_SUBCLUSTER]->(s) | s.index]) AS subcluster
