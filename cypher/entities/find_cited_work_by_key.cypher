// Through the index of keys. A work's key is usually the hash of its DOI.
MATCH (r:Reference) WHERE r.key IN [$name, $doi_key] AND (r.key = $name OR r.doi = $doi)
RETURN r.key AS key LIMIT 1
