UNWIND $rows AS row
MERGE (v:TextVector {key: row.key})
SET v.data = row.data
