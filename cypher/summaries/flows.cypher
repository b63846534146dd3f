MATCH (:Run|DraftRun {id: $run})<-[:IN_RUN]-(citing:Cluster)-[flow:CITES_CLUSTER]->(cited)
RETURN citing.topic AS citing, cited.topic AS cited, flow.citations AS citations
