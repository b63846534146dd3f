MATCH (n:StaleEntity)
WITH n LIMIT $limit
REMOVE n:StaleEntity
RETURN count(*) AS changed
