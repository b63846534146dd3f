// The papers that fit their topic poorly, worst first.
// $topic (integer) = null: one topic; all of them if empty
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m:PoorFit)-[:IN_CLUSTER]->(c:Cluster:Current)
WHERE $topic IS NULL OR c.topic = $topic
RETURN p.id AS paper, p.title AS title, c.topic AS topic, m.score AS score,
       m.runner_up AS runner_up
ORDER BY score, paper
