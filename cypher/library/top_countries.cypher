// The countries with the most papers, and how many of those have authors elsewhere too.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
WITH p, COUNT { (p)-[:FROM_COUNTRY]->() } AS countries
MATCH (p)-[:FROM_COUNTRY]->(c:Country)
RETURN c.name AS name, c.code AS code, count(*) AS papers,
       count(CASE WHEN countries > 1 THEN p END) AS international
ORDER BY papers DESC, name LIMIT $limit
