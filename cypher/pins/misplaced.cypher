// The papers that the run does not place as their pins say. `cluster` is null for a paper whose
// topic the run lacks. Format 1 gave every pinned paper a fit of 1.
MATCH (t:Topic)<-[:PINNED_TO]-(p:Paper) WHERE NOT p:Excluded
WITH p, t, head(COLLECT {
  MATCH (c:Cluster|EmptyCluster {run: $run, topic: t.number}) RETURN c.id
}) AS cluster
OPTIONAL MATCH (p)-[:HAS_MEMBERSHIP]->(m {via: 'user'})-[:IN_CLUSTER]->(held {run: $run})
WITH p, t, cluster, m, held
WHERE coalesce(held.id, '') <> coalesce(cluster, '') OR m.score = 1.0
RETURN p.id AS paper, t.number AS topic, cluster ORDER BY paper
