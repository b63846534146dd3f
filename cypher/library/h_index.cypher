// Authors by their h-index over these papers, from the source database's times cited.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
WITH p, COUNT { (:Author)-[:WROTE]->(p) } AS team
MATCH (a:Author)-[:WROTE]->(p)
WITH a, p, team ORDER BY p.times_cited DESC
WITH a, count(*) AS papers, sum(1.0 / team) AS fractional, collect(p.times_cited) AS counts
WHERE size(counts) > 0
RETURN a.name AS author, size([h IN range(1, size(counts)) WHERE counts[h - 1] >= h]) AS h_index,
       papers, round(fractional, 2) AS fractional
ORDER BY h_index DESC, papers DESC, author LIMIT $limit
