MATCH (:Run {id: $run})<-[:IN_RUN]-(c:Cluster)<-[:PART_OF]-(s)
RETURN c.topic AS topic, properties(s) AS subcluster ORDER BY topic, s.size DESC, s.index
