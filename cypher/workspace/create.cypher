// An older version stays until a migration raises it.
MERGE (w:Citeloom {name: 'workspace'})
ON CREATE SET w.revision = randomUUID()
SET w.schema_version = coalesce(w.schema_version, $version), w.indexes = $indexes
