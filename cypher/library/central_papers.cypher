// The papers of a topic with the most citation links to its other papers.
// $topic (integer) = 1: the topic's number
// $limit (integer) = 20: how many to list
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
WITH collect(p) AS members, collect([p, m.score]) AS rows
UNWIND rows AS row
WITH members, row[0] AS p, row[1] AS score
WITH p, score, COUNT { MATCH (p)-[:CITES]-(other) WHERE other IN members RETURN DISTINCT other } AS links
RETURN p.id AS paper, p.title AS title, p.year AS year, links, score
ORDER BY links DESC, score DESC, paper LIMIT $limit
