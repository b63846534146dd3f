// Shelves a new layer for each paper, made from the top one that is not a pin. What spoke for
// the old cluster is carried over only if the paper stays in it.
UNWIND $rows AS row
MATCH (c:Cluster|EmptyCluster {id: row.cluster})
CALL (row) {
  MATCH (s:ShelvedMembership {paper: row.paper}) USING INDEX s:ShelvedMembership(paper)
  WHERE s.run = $run AND s.via <> 'user'
  WITH collect(s) AS stack, max(coalesce(s.edit, 0)) AS top
  RETURN [s IN stack WHERE coalesce(s.edit, 0) = top] AS below
}
WITH row, c, below, head([s IN below WHERE s.rank = 1]) AS best
WITH row, c, best, best.cluster = c.id AS stays,
     [s IN below WHERE s.rank > 1 AND s.cluster <> c.id AND $via IS NULL] AS others
CREATE (new:ShelvedMembership)
SET new = CASE WHEN stays AND $via IS NULL THEN properties(best) ELSE {} END
SET new += {
  paper: row.paper, run: $run, cluster: c.id, rank: 1, edit: $edit, on_map: row.on_map,
  via: coalesce($via, best.via, 'assignment'), score: coalesce(row.score, best.score, 0.0),
  method: CASE WHEN $via IS NULL THEN best.method END,
  subcluster: CASE WHEN $via IS NOT NULL AND stays THEN best.subcluster ELSE row.subcluster END,
  x: coalesce(best.x, c.x), y: coalesce(best.y, c.y)
}
FOREACH (other IN others | CREATE (copy:ShelvedMembership) SET copy = other {.*, edit: $edit})
