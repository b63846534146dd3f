MATCH (p:Paper) WHERE p.id IN $ids
OPTIONAL MATCH (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN p.id AS id, coalesce(p.title, '') + ' ' + coalesce(p.abstract, '') AS text, c.topic AS topic
ORDER BY id
