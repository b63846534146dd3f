// They start empty. The first papers that they get bring them into the run.
UNWIND $rows AS row
MERGE (c:EmptyCluster {id: row.id})
SET c = row, c.run = $run, c.made_by = $edit, c.edit = $edit, c.size = 0, c.years = [],
    c.year_counts = []
