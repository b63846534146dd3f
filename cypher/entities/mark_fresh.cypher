UNWIND $rows AS node
MATCH (p) WHERE id(p) = node
SET p.entity_digest = p.digest
