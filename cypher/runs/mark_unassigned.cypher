UNWIND $rows AS id
MATCH (p:Paper {id: id}) WHERE NOT p:Excluded
SET p:Unassigned
