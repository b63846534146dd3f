UNWIND $rows AS row
MERGE (t:Topic {number: row.number})
SET t += row
