UNWIND $rows AS row
CREATE (r:Reference)
SET r = row
RETURN collect([row.key, id(r)]) AS numbers
