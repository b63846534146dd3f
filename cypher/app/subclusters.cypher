MATCH (:Cluster {id: $cluster})<-[:PART_OF]-(s) WHERE s.size > 0
RETURN properties(s) AS subcluster ORDER BY s.size DESC, s.index
