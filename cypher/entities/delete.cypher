// A node that a user has linked to something of their own stays, but is no longer ours.
UNWIND $rows AS node
MATCH (entity) WHERE id(entity) = node
REMOVE entity.match_key, entity.blocks, entity:StaleEntity
WITH entity WHERE NOT EXISTS { (entity)--() }
DELETE entity
