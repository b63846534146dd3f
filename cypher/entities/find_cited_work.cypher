// The key of the outside work with this DOI, text or key. Of several, the most cited.
MATCH (r:Reference) WHERE r.key IS NOT NULL AND (r.doi = $doi OR $name IN [r.key, r.text])
RETURN r.key AS key ORDER BY COUNT { (r)<-[:REFERS_TO]-() } DESC, key LIMIT 1
