MATCH (p:Paper) WHERE p.label IS NOT NULL
RETURN p.id AS id LIMIT 1
