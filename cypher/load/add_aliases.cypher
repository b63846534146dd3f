// Each row is a name that a paper has, and one that it gains.
UNWIND $rows AS row
OPTIONAL MATCH (known:Alias {id: row[0]})
OPTIONAL MATCH (named:Paper {id: row[0]})
WITH row[1] AS alias, coalesce(named.id, known.paper) AS id
MATCH (p:Paper {id: id}) WHERE alias <> id AND NOT alias IN coalesce(p.aliases, [])
SET p.aliases = coalesce(p.aliases, []) + alias
MERGE (a:Alias {id: alias})
ON CREATE SET a.paper = id
