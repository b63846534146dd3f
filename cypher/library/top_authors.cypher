// The authors with the most papers, and how often the corpus cites those.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
WITH p, COUNT { (p)<-[:CITES]-(:!Excluded) } AS cited
// A paper that was made by hand, not loaded, has no Author nodes.
UNWIND CASE WHEN p.entity_digest IS NULL THEN [name IN p.authors | {name: name}]
            ELSE [(a:Author)-[:WROTE]->(p) | a {.name, .match_key}] END AS person
WITH DISTINCT p, cited, person
WITH person, count(*) AS papers, sum(cited) AS citations
RETURN person.name AS author, papers, citations
ORDER BY papers DESC, citations DESC, author LIMIT $limit
