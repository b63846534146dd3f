// Each topic's times cited, divided by the mean for the corpus's papers of the same years.
MATCH (p:Paper) WHERE NOT p:Excluded AND p.times_cited IS NOT NULL AND p.year IS NOT NULL
WITH p.year AS year, avg(p.times_cited) AS usual, collect(p) AS papers
UNWIND papers AS p
MATCH (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
WITH c, count(*) AS papers, sum(p.times_cited) AS times_cited, sum(usual) AS expected
WHERE expected > 0
RETURN c.topic AS topic, c.name AS name, papers, times_cited,
       round(times_cited / expected, 2) AS impact
ORDER BY impact DESC, topic
