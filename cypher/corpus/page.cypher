// The next papers in the order of their ids, as Neo4j's own node numbers.
// Excluded papers are no part of the corpus.
MATCH (p:Paper) WHERE p.id > $after AND NOT p:Excluded
WITH p, p.id AS id ORDER BY id LIMIT $limit
RETURN collect(id(p)) AS nodes, collect(id) AS ids
