// The papers of each year, with their times cited and their citations within the corpus.
// $topic (integer) = null: one topic; all of them if empty
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
WITH p WHERE p.year IS NOT NULL
RETURN p.year AS year, count(*) AS papers,
       CASE WHEN count(p.times_cited) > 0 THEN sum(p.times_cited) END AS times_cited,
       sum(COUNT { (p)<-[:CITES]-(:!Excluded) }) AS cited_in_corpus
ORDER BY year
