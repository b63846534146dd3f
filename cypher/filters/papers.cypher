// One page of papers, and those of them that pass the filters. A null filter passes every paper.
MATCH (p:Paper) WHERE p.id > $after
WITH p ORDER BY p.id LIMIT $limit
WITH p, p:Excluded = $excluded
  AND ($first_year IS NULL OR p.year >= $first_year)
  AND ($last_year IS NULL OR p.year <= $last_year)
  AND ($type IS NULL OR p.type = $type) AS passes
WITH p, CASE WHEN NOT coalesce(passes, false) THEN false ELSE
  ($venues IS NULL OR EXISTS { (p)-[:PUBLISHED_IN]->(v) WHERE v.match_key IN $venues })
  AND ($country IS NULL OR EXISTS {
    (p)-[:FROM_COUNTRY]->(c) WHERE $country IN [toLower(c.code), toLower(c.name)]
  })
  AND ($topic IS NULL OR EXISTS {
    (p)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(c) WHERE c.run = $run AND c.topic = $topic
  })
END AS passes
RETURN max(p.id) AS last, collect(CASE WHEN passes THEN p.id END) AS ids
