MATCH (w:Citeloom)
SET w.removed_records = coalesce($removed_records, w.removed_records)
REMOVE w.behind
