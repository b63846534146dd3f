MATCH (r:Run|DraftRun {id: $run})<-[:IN_RUN]-(c)
RETURN c.id AS id, c.topic AS topic, c.size AS size, c.stale IS NOT NULL AS stale,
       c.terms = [] AND r.method <> 'labels' AS nameless
