MATCH (m:OnMap) USING SCAN m:OnMap
CALL (m) { MATCH (m)-[:IN_CLUSTER]->(c) WHERE c.run = $run RETURN c }
WITH m, c LIMIT $limit
MATCH (p)-[:HAS_MEMBERSHIP]->(m)
RETURN collect(p.id) AS ids, collect(left(coalesce(p.title, 'Paper ' + p.id), $letters)) AS titles,
       collect(coalesce(p.year, 0)) AS years, collect(c.index) AS clusters,
       collect(coalesce(head([(m)-[:IN_SUBCLUSTER]->(s) | s.index]), -1)) AS subclusters,
       collect(COUNT { (p)<-[:CITES]-(:!Excluded) }) AS cited,
       collect(coalesce(p.times_cited, 0)) AS times_cited,
       collect(coalesce(p.retracted, false)) AS retracted, collect(m.x) AS x, collect(m.y) AS y
