MATCH (:Cluster {id: $cluster})<-[:IN_CLUSTER]-(m {rank: 1})<-[:HAS_MEMBERSHIP]-(p)
WITH m, p LIMIT $limit
RETURN collect(p.id) AS ids, collect(m.via) AS via, collect(m.x) AS x, collect(m.y) AS y,
       collect(coalesce(head([(m)-[:IN_SUBCLUSTER]->(s) | s.index]), -1)) AS subclusters,
       collect(coalesce(m.edit, 0)) AS edits, collect(m:PoorFit) AS poor_fits
