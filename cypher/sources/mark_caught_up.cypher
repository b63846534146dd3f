MATCH (w:Citeloom)
SET w.removed_records = $removed_records
REMOVE w.behind
