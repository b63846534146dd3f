MATCH (p:Paper) WHERE p.entity_digest IS NOT NULL
WITH p LIMIT $limit
REMOVE p.entity_digest
RETURN count(*) AS changed
