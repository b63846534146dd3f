// The institutions with the most papers.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
MATCH (p)-[:FROM_INSTITUTION]->(i:Institution)
WITH i, count(*) AS papers
RETURN i.name AS name, papers
ORDER BY papers DESC, name LIMIT $limit
