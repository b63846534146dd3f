// Takes these papers' memberships out of force, in one run or in all.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper})
CALL (p) {
  MATCH (p)-[:HAS_MEMBERSHIP]->(m)-[:IN_CLUSTER]->(c) WHERE $run IS NULL OR c.run = $run
  RETURN m, c, head([(m)-[:IN_SUBCLUSTER]->(part) | part.id]) AS subcluster
}
CREATE (s:ShelvedMembership)
SET s = m {.*, paper: paper, run: c.run, cluster: c.id, subcluster: subcluster, on_map: m:OnMap}
DETACH DELETE m
