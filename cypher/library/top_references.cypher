// The works that the papers cite most, in the corpus or not: a topic's intellectual base.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
MATCH (p)-[:CITES|REFERS_TO]->(w:!Excluded)
WITH w, count(DISTINCT p) AS papers
RETURN coalesce(w.text, w.title, w.id) AS name, w.year AS year, w.doi AS doi, papers
ORDER BY papers DESC, name LIMIT $limit
