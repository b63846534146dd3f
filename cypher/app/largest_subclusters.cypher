MATCH (:Run {id: $run})<-[:IN_RUN]-(c:Cluster)<-[:PART_OF]-(s) WHERE s.size > 0
RETURN c.topic AS topic, s {.index, .name, .terms, .size} AS subcluster
ORDER BY s.size DESC, c.topic, s.index LIMIT $limit
