// Each excluded paper with the edit that excluded it.
MATCH (p:Paper:Excluded)
WITH p ORDER BY p.id
RETURN collect(p.id) AS ids, collect(last(p.exclusions)) AS edits
