// Keeps what each cluster was like before, for undo.
UNWIND $rows AS row
MATCH (c:Cluster|EmptyCluster {id: row.id}) WHERE coalesce(c.edit, 0) <> $edit
CREATE (old:EarlierCluster)
SET old = c {.id, .run, .auto_name, .terms, .cohesion, .x, .y, .steadiness, .blurs_into, .edit,
             replaced_by: $edit}
SET c += row, c.edit = $edit
