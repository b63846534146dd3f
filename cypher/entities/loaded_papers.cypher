MATCH (p:Paper) WHERE p.digest IS NOT NULL
RETURN collect(id(p)) AS nodes
