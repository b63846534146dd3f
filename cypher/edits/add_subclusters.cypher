UNWIND $rows AS row
MERGE (s:EmptySubcluster {id: row.id})
SET s = row, s.run = $run, s.made_by = $edit, s.size = 0
