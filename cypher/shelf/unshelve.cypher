// Puts the top layer of each paper's shelved memberships in force, in one run or in all.
// A pin is the top layer. A second choice stays shelved while its cluster is empty.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper}) WHERE NOT p:Excluded
MATCH (s:ShelvedMembership {paper: paper}) WHERE $run IS NULL OR s.run = $run
WITH p, s, CASE s.via WHEN 'user' THEN Infinity ELSE coalesce(s.edit, 0) END AS layer
WITH p, s.run AS run, max(layer) AS top, collect([s, layer]) AS stack
UNWIND [pair IN stack WHERE pair[1] = top | pair[0]] AS s
MATCH (c:Cluster|EmptyCluster {id: s.cluster}) WHERE s.rank = 1 OR c:Cluster
OPTIONAL MATCH (part:Subcluster|EmptySubcluster {id: s.subcluster})
CREATE (p)-[:HAS_MEMBERSHIP]->(m:Membership)-[:IN_CLUSTER]->(c)
SET m = s {.*, paper: null, run: null, cluster: null, subcluster: null, on_map: null}
FOREACH (_ IN CASE WHEN part IS NULL THEN [] ELSE [1] END | CREATE (m)-[:IN_SUBCLUSTER]->(part))
FOREACH (_ IN CASE WHEN s.on_map THEN [1] ELSE [] END | SET m:OnMap)
FOREACH (_ IN CASE WHEN s.poor_fit THEN [1] ELSE [] END | SET m:PoorFit)
DELETE s
