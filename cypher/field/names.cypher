UNWIND $nodes AS node
MATCH (n) WHERE id(n) = node AND n.match_key IS NOT NULL
RETURN collect(node) AS nodes, collect(n.match_key) AS keys, collect(n.name) AS names
