MATCH (w:Citeloom)
RETURN w.schema_version AS schema_version, w.migrating AS migrating, w.indexes AS indexes,
       w.revision AS revision, w.behind AS behind, w.papers_digest AS papers_digest,
       w.folders AS folders,
       w.removed_records AS removed_records, w.last_update AS last_update
