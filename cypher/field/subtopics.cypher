MATCH (:Run {id: $run})<-[:IN_RUN]-(c:Cluster)<-[:PART_OF]-(s) WHERE s.size > 0
RETURN c.topic AS topic, s.name AS name, s.terms AS terms, s.size AS size, s.x AS x, s.y AS y
ORDER BY topic, size DESC, name
