// The next papers in the order of their ids, each with its place in one run. None is excluded.
MATCH (p:Paper) WHERE p.id > $after
WITH p ORDER BY p.id LIMIT $limit
OPTIONAL MATCH (p)-[:HAS_MEMBERSHIP]->(m {rank: 1})-[:IN_CLUSTER]->(c {run: $run})
RETURN max(p.id) AS last, collect(CASE WHEN NOT p:Excluded THEN [
  p.id, id(p), coalesce(p.year, 0), coalesce(p.type, ''), p.times_cited,
  coalesce(p.retracted, false), p.abstract IS NOT NULL,
  any(words IN $review_words WHERE toLower(coalesce(p.title, '')) CONTAINS words),
  coalesce(c.topic, 0), m.x, m.y
] END) AS papers
