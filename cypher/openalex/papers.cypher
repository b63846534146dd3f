// A user's own table may number its papers W1, W2 and so on. Such a short id is taken for
// OpenAlex's only if the paper came from there.
MATCH (p:Paper) WHERE p.id > $after
WITH p ORDER BY p.id LIMIT $limit
WITH p, CASE WHEN any(source IN p.sources WHERE source =~ 'openalex(:.*|-expand)')
             THEN 'W[0-9]+' ELSE 'W[0-9]{7,}' END AS openalex_id
RETURN p.id AS id, coalesce(p.aliases, []) AS aliases, coalesce(p.title, '') AS title,
       p:Excluded AS excluded,
       [name IN [p.doi, 'pmid:' + p.pmid] WHERE name IS NOT NULL]
       + [name IN [p.id] + coalesce(p.aliases, []) WHERE name =~ openalex_id] AS lookup_ids
ORDER BY id
