UNWIND $rows AS row
MERGE (r:Reference {key: row.key})
SET r = row
RETURN collect([row.key, id(r)]) AS numbers
