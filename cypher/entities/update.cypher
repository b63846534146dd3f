UNWIND $rows AS row
MATCH (n) WHERE id(n) = row[0]
SET n += row[1]
