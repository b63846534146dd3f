UNWIND $clusters AS id
MATCH (c:Cluster {id: id})
CALL (c) {
  MATCH (c)<-[:IN_CLUSTER]-({rank: 1})<-[:HAS_MEMBERSHIP]-(p) WHERE p.label IS NOT NULL
  RETURN p.label AS label, count(*) AS papers
}
RETURN c.topic AS topic, label, papers
