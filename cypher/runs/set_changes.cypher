UNWIND $rows AS row
MATCH (c:Cluster {id: row[0]})
SET c.change = row[1]
