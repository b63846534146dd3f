MATCH (w:Citeloom) SET w.schema_version = $version, w.migrating = $migrating
