// `names` are the hashed names of the records that were taken out of the file at `path`.
MATCH (r:Removal) WHERE r.path IS NOT NULL AND r.names IS NOT NULL
RETURN r.path AS path, r.names AS names
