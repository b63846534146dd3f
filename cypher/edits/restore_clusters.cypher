// Takes an edit's changes to clusters out of one run or all, once its papers are back.
CALL () {
  MATCH (old:EarlierCluster {replaced_by: $edit}) WHERE $run IS NULL OR old.run = $run
  MATCH (c:Cluster|EmptyCluster {id: old.id})
  SET c += old {.auto_name, .terms, .cohesion, .x, .y, .steadiness, .blurs_into, .edit}
  SET c.name = coalesce(head([(c)-[:OF_TOPIC]->(t) | t.name]), c.auto_name)
  DELETE old
}
CALL () {
  MATCH (n:EmptyCluster|EmptySubcluster {made_by: $edit}) WHERE $run IS NULL OR n.run = $run
  DETACH DELETE n
}
MATCH (r:Run|DraftRun) WHERE $run IS NULL OR r.id = $run
WITH r, [number IN r.broken_edits WHERE number <> $edit] AS broken,
     head(COLLECT {
       MATCH (e:TopicEdit) WHERE e.number < $edit AND e.kind IN $kinds
       RETURN e.number ORDER BY e.number DESC
     }) AS before
SET r.corrected_to = CASE WHEN r.corrected_to >= $edit THEN before ELSE r.corrected_to END,
    r.broken_edits = CASE WHEN broken <> [] THEN broken END,
    r.correcting = CASE WHEN r.correcting <> $edit THEN r.correcting END
