// The corpus in a few numbers.
// $topic (integer) = null: one topic; all of them if empty
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
WITH p, size(coalesce(p.authors, [])) AS team
RETURN count(*) AS papers, min(p.year) AS first_year, max(p.year) AS last_year,
       sum(team) AS author_appearances, count(CASE WHEN team = 1 THEN p END) AS single_authored,
       round(avg(p.times_cited), 2) AS mean_times_cited,
       sum(COUNT { (p)<-[:CITES]-(:!Excluded) }) AS cited_in_corpus
