// What a list shows of each paper, with its topic in the run, in the order given.
UNWIND range(0, size($ids) - 1) AS place
MATCH (p:Paper {id: $ids[place]})
RETURN p.id AS id, p.title AS title, p.authors AS authors, p.year AS year,
       p.retracted AS retracted, p:Excluded AS excluded, p.times_cited AS times_cited,
       COUNT { (p)<-[:CITES]-(:!Excluded) } AS cited,
       head([(p)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(c {run: $run}) | c.topic]) AS topic
ORDER BY place
