UNWIND $clusters AS id
MATCH (:Cluster {id: id})-[flow:CITES_CLUSTER]-()
WITH DISTINCT flow
DELETE flow
