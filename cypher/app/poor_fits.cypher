MATCH (m:PoorFit) USING SCAN m:PoorFit
WHERE EXISTS { (m)-[:IN_CLUSTER]->(c) WHERE c.run = $run }
MATCH (p)-[:HAS_MEMBERSHIP]->(m)
RETURN p.id AS id, m.score AS score, m.runner_up AS runner_up
ORDER BY score, id SKIP $skip LIMIT $limit
