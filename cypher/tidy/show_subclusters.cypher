MATCH (s:EmptySubcluster) WHERE s.size > 0
MATCH (c:Cluster|EmptyCluster {id: s.cluster})
CREATE (s)-[:PART_OF]->(c)
SET s:Subcluster
REMOVE s:EmptySubcluster, s.cluster, s.run
