MATCH (:Paper {id: $id})-[:REFERS_TO]->(r)
WITH r LIMIT $limit
RETURN r.text AS text, COUNT { (r)<-[:REFERS_TO]-(:!Excluded) } AS citers
ORDER BY citers DESC, text
