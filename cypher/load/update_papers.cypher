// Returns the papers of which a row says something new, apart from where it came from.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id})
WITH p, row, any(name IN keys(row) WHERE NOT name IN ['digest', 'sources', 'aliases']
  AND NOT coalesce(p[name] = row[name], p[name] IS NULL AND row[name] IS NULL)) AS differs
SET p += row, p:StalePaper
RETURN collect(CASE WHEN differs THEN row.id END) AS ids
