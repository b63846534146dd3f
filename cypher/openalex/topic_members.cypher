MATCH (:Cluster:Current {topic: $topic})<-[:IN_CLUSTER]-(:Membership {rank: 1})<-[:HAS_MEMBERSHIP]-(p)
RETURN collect(p.id) AS ids
