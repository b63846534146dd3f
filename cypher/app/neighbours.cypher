MATCH (p:Paper {id: $id})
RETURN COLLECT { MATCH (p)-[:CITES]->(other) RETURN other.id LIMIT $limit } AS cites,
       COLLECT { MATCH (p)<-[:CITES]-(other:!Excluded) RETURN other.id LIMIT $limit } AS citers
