MATCH (r:Removal) WHERE r.path IS NOT NULL AND r.names IS NOT NULL
DELETE r
