// What a page of papers refers to, as two columns. A source is a place in $nodes.
UNWIND range(0, size($nodes) - 1) AS place
WITH place, $nodes[place] AS node
MATCH (p)-[:REFERS_TO]->(target) WHERE id(p) = node
RETURN collect(place) AS sources, collect(id(target)) AS targets
