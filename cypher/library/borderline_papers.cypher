// The papers that fit a second topic nearly as well as their own, the closest calls first.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
WHERE $topic IS NULL OR c.topic = $topic
MATCH (p)-[:HAS_MEMBERSHIP]->(second:Membership {rank: 2})-[:IN_CLUSTER]->(other:Cluster:Current)
RETURN p.id AS paper, p.title AS title, c.topic AS topic, other.topic AS second_topic,
       m.score - second.score AS margin
ORDER BY abs(margin), paper LIMIT $limit
