// Rows that have no node are passed over.
UNWIND $rows AS row
MATCH (r:Reference {key: row.key})
SET r = row
RETURN collect([row.key, id(r)]) AS numbers
