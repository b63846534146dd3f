// The papers that an edit placed, in one run or in all, and whether assignment chose for them.
CALL () {
  MATCH (c:Cluster {edit: $edit}) WHERE $run IS NULL OR c.run = $run
  MATCH (c)<-[:IN_CLUSTER]-(m {edit: $edit})<-[:HAS_MEMBERSHIP]-(p)
  RETURN p.id AS paper, m.method AS method
  UNION ALL
  MATCH (s:ShelvedMembership {edit: $edit}) WHERE $run IS NULL OR s.run = $run
  RETURN s.paper AS paper, s.method AS method
}
RETURN collect(DISTINCT paper) AS papers,
       collect(DISTINCT CASE WHEN method IS NOT NULL THEN paper END) AS assigned
