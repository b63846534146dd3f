MATCH (c:Cluster:Current)-[:OF_TOPIC]->(t)
RETURN c.topic AS topic, t.name AS own_name, c.auto_name AS auto_name, c.terms AS terms
ORDER BY t.name IS NULL, topic
