UNWIND $rows AS row
CREATE (p:Paper:Unassigned:StalePaper)
SET p = row
RETURN collect([row.id, id(p)]) AS numbers
