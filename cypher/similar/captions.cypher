MATCH (p:Paper) WHERE p.id IN $ids
RETURN p.id AS paper, coalesce(p.title, '') AS title, p.year AS year
