// The known classes of a cluster's papers, the commonest first.
MATCH (:Cluster {id: $cluster})<-[:IN_CLUSTER]-({rank: 1})<-[:HAS_MEMBERSHIP]-(p)
WHERE p.label IS NOT NULL
RETURN p.label AS label, count(*) AS papers ORDER BY papers DESC, label
