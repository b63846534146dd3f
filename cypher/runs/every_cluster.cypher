// A run's clusters, emptied ones too, each with the subclusters that it has or had.
CALL () {
  MATCH (:Run|DraftRun {id: $run})<-[:IN_RUN]-(c) RETURN c
  UNION
  MATCH (c:EmptyCluster {run: $run}) RETURN c
}
RETURN c {.id, .topic, .size, .auto_name, .terms, .origin, .edit,
  name: coalesce(c.name, c.auto_name),
  subclusters: [(c)<-[:PART_OF]-(s) | properties(s)]
    + COLLECT { MATCH (s:EmptySubcluster {cluster: c.id}) RETURN properties(s) }
} AS cluster
