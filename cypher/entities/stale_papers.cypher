MATCH (p:StalePaper)
RETURN collect(id(p)) AS nodes
