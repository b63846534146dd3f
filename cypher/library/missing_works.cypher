// The most-cited works that are not in the corpus: what to add next.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
MATCH (p)-[:REFERS_TO]->(r:Reference)
WITH r, count(*) AS citations
RETURN coalesce(r.text, r.title, r.key) AS work, r.year AS year, r.doi AS doi, citations
ORDER BY citations DESC, work LIMIT $limit
