MATCH (c:Cluster) WHERE c.stale IS NULL SET c.stale = true
