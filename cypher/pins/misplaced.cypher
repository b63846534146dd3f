// The papers that the run does not place as their pins say. `cluster` is null if the run lacks
// the topic. Format 1 gave every pinned paper a fit of 1, so that counts as misplaced too.
MATCH (t:Topic) WHERE (t)<-[:PINNED_TO]-()
WITH t, head(COLLECT {
  MATCH (c:Cluster|EmptyCluster {run: $run, topic: t.number}) RETURN c.id
}) AS cluster
MATCH (t)<-[:PINNED_TO]-(p:Paper) WHERE NOT p:Excluded
WITH p, t, cluster,
     head([(p)-[:HAS_MEMBERSHIP]->(m {via: 'user'})-[:IN_CLUSTER]->(c {run: $run}) |
           {cluster: c.id, score: m.score}]) AS held
WHERE coalesce(held.cluster, '') <> coalesce(cluster, '') OR held.score = 1.0
RETURN p.id AS paper, t.number AS topic, cluster ORDER BY paper
