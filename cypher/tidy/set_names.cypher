MATCH (c:Cluster:Current)-[:OF_TOPIC]->(t)
SET c.name = $names[toString(c.topic)], t.auto_name = c.auto_name
