// The papers that the corpus cites most.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
WITH p, COUNT { (p)<-[:CITES]-(:!Excluded) } AS citations WHERE citations > 0
RETURN p.id AS paper, p.title AS title, p.year AS year, citations
ORDER BY citations DESC, paper LIMIT $limit
