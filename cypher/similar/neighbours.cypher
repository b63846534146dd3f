UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN id, COLLECT {
  MATCH (p)-[:CITES]-(other) WHERE NOT other:Excluded RETURN other.id LIMIT $limit
} AS neighbours
