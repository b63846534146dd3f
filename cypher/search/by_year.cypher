MATCH (p:Paper) WHERE p.year IN $years
  AND ($cluster IS NULL
       OR EXISTS { (p)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->({id: $cluster}) })
WITH p ORDER BY COUNT { (p)<-[:CITES]-() } DESC, p.id LIMIT $limit
RETURN collect(p.id) AS ids
