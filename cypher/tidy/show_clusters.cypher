// Returns the papers that have such a cluster as a shelved second choice.
MATCH (c:EmptyCluster) WHERE c.size > 0
MATCH (r:Run|DraftRun {id: c.run})
OPTIONAL MATCH (t:Topic {number: c.topic}) WHERE r:Run
CREATE (c)-[:IN_RUN]->(r)
SET c:Cluster
REMOVE c:EmptyCluster
FOREACH (_ IN CASE WHEN t IS NULL THEN [] ELSE [1] END |
  CREATE (c)-[:OF_TOPIC]->(t) SET c.name = coalesce(t.name, c.auto_name))
FOREACH (_ IN CASE WHEN r:Current THEN [1] ELSE [] END | SET c:Current)
RETURN c.run AS run, COLLECT {
  MATCH (s:ShelvedMembership {cluster: c.id}) WHERE s.rank > 1 RETURN s.paper
} AS papers
