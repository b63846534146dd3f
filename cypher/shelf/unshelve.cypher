// Puts the top layer of each paper's shelved memberships in force, in one run or in all.
// A pin is the top layer. A second choice stays shelved while its cluster is empty.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper}) WHERE NOT p:Excluded
MATCH (s:ShelvedMembership {paper: paper}) USING INDEX s:ShelvedMembership(paper)
WHERE $run IS NULL OR s.run = $run
WITH p, s, CASE s.via WHEN 'user' THEN Infinity ELSE coalesce(s.edit, 0) END AS layer
WITH p, s.run AS run, max(layer) AS top, collect([s, layer]) AS stack
UNWIND [pair IN stack WHERE pair[1] = top | pair[0]] AS s
WITH s.cluster AS cluster, s.subcluster AS subcluster, collect([p, s]) AS members
MATCH (c:Cluster|EmptyCluster {id: cluster})
OPTIONAL MATCH (part:Subcluster|EmptySubcluster {id: subcluster})
UNWIND members AS member
WITH c, part, member[0] AS p, member[1] AS s WHERE s.rank = 1 OR c:Cluster
CREATE (p)-[:HAS_MEMBERSHIP]->(m:Membership)-[:IN_CLUSTER]->(c)
SET m = s {.*, paper: null, run: null, cluster: null, subcluster: null, on_map: null}
FOREACH (_ IN CASE WHEN part IS NULL THEN [] ELSE [1] END | CREATE (m)-[:IN_SUBCLUSTER]->(part))
FOREACH (_ IN CASE WHEN s.on_map THEN [1] ELSE [] END | SET m:OnMap)
FOREACH (_ IN CASE WHEN s.poor_fit THEN [1] ELSE [] END | SET m:PoorFit)
DELETE s
