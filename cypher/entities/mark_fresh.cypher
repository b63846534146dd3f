MATCH (p:StalePaper)
WITH p LIMIT $limit
SET p.entity_digest = p.digest
REMOVE p:StalePaper
RETURN count(*) AS changed
