// Those of these papers whose top layer is all in force, and is neither a pin nor this edit's.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper})
CALL (p) {
  MATCH (p)-[:HAS_MEMBERSHIP]->(m {rank: 1})-[:IN_CLUSTER]->(c)
  WHERE c.run = $run AND m.via <> 'user'
  RETURN coalesce(m.edit, 0) AS top
}
WITH paper, top WHERE top <> $edit AND NOT EXISTS {
  MATCH (s:ShelvedMembership {paper: paper}) USING INDEX s:ShelvedMembership(paper)
  WHERE s.run = $run AND coalesce(s.edit, 0) >= top
}
RETURN collect(paper) AS papers
