// The best matches of a Lucene query. No years means any year, and no cluster any cluster.
CALL db.index.fulltext.queryNodes('citeloom_paper_text', $text) YIELD node AS p
WHERE (size($years) = 0 OR p.year IN $years)
  AND ($cluster IS NULL
       OR EXISTS { (p)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->({id: $cluster}) })
WITH p LIMIT $limit
RETURN collect(p.id) AS ids,
       collect(CASE WHEN $with_authors THEN coalesce(p.authors, []) ELSE [] END) AS authors
