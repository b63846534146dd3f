// Returns the papers that have such a cluster as a second choice.
MATCH (c:Cluster {size: 0})
WITH c, [(p)-[:HAS_MEMBERSHIP]->()-[:IN_CLUSTER]->(c) | p.id] AS papers
FOREACH (link IN [(c)-[link:IN_RUN|OF_TOPIC|CITES_CLUSTER]-() | link] | DELETE link)
SET c:EmptyCluster
REMOVE c:Cluster:Current
RETURN c.run AS run, papers
