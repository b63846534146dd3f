UNWIND $rows AS row
CREATE (n:$($label))
SET n = row
RETURN collect([row.match_key, id(n)]) AS numbers
