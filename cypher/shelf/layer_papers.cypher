// The papers that an edit placed, with a row for each run, and those that assignment chose for.
CALL () {
  MATCH (c:Cluster {edit: $edit}) WHERE $run IS NULL OR c.run = $run
  MATCH (c)<-[:IN_CLUSTER]-(m {edit: $edit})<-[:HAS_MEMBERSHIP]-(p)
  RETURN c.run AS run, p.id AS paper, m.method AS method
  UNION ALL
  MATCH (s:ShelvedMembership {edit: $edit}) WHERE $run IS NULL OR s.run = $run
  RETURN s.run AS run, s.paper AS paper, s.method AS method
}
RETURN run, collect(DISTINCT paper) AS papers,
       collect(DISTINCT CASE WHEN method IS NOT NULL THEN paper END) AS assigned
