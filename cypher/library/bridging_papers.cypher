// The papers with the most citation links to topics other than their own.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (c:Cluster:Current) WHERE $topic IS NULL OR c.topic = $topic
CALL (c) {
  MATCH (member)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(c)
  WITH collect(member) AS members
  UNWIND members AS p
  RETURN p, COUNT {
    MATCH (p)-[:CITES]-(other) WHERE NOT (other IN members OR other:Unassigned OR other:Excluded)
    RETURN DISTINCT other
  } AS links
}
WITH p, c, links WHERE links > 0
WITH p, c, links ORDER BY links DESC, p.id LIMIT $limit
RETURN p.id AS paper, p.title AS title, c.topic AS topic, links, COLLECT {
  MATCH (p)-[:CITES]-()-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(its:Current) WHERE its <> c
  RETURN DISTINCT its.topic AS number ORDER BY number
} AS other_topics
ORDER BY links DESC, paper
