UNWIND $nodes AS node
MATCH (p:Paper) WHERE id(p) = node
RETURN collect(node) AS nodes, collect(
  coalesce(p.title, '') + CASE WHEN $abstracts THEN '. ' + coalesce(p.abstract, '') ELSE '' END
) AS texts
