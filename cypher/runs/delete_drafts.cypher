MATCH (r:DraftRun)
WITH [r] + [(r)-[:HAS_ARRAY]->(a) | a] + [(r)<-[:IN_RUN]-(c) | c]
     + [(r)<-[:IN_RUN]-()<-[:PART_OF]-(s) | s]
     + COLLECT { MATCH (n:EmptyCluster|EmptySubcluster|EarlierCluster {run: r.id}) RETURN n } AS nodes
FOREACH (n IN nodes | DETACH DELETE n)
