UNWIND range(0, size($ids) - 1) AS place
MATCH (p:Paper {id: $ids[place]})
CALL (p) {
  OPTIONAL MATCH (p)-[:HAS_MEMBERSHIP]->(m {rank: 1})-[:IN_CLUSTER]->(c) WHERE c.run = $run
  RETURN m, c
}
RETURN p.id AS id, p.title AS title, p.authors AS authors, p.year AS year, p.venue AS venue,
       p.doi AS doi, COUNT { (p)<-[:CITES]-(:!Excluded) } AS cited, p.times_cited AS times_cited,
       p.retracted AS retracted, c.topic AS topic, c.name AS topic_name,
       head([(m)-[:IN_SUBCLUSTER]->(s) | s.name]) AS subtopic, m.score AS fit, m.via AS via,
       p.abstract AS abstract
ORDER BY place
