UNWIND $rows AS row
MATCH (c:Cluster {id: row[0]})
SET c += row[1]
