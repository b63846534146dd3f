// Other people's nodes may have the label too, but no key of this shape.
MATCH (r:Reference) WHERE NOT EXISTS { (r)--() } AND toStringOrNull(r.key) =~ '[0-9a-f]{16}'
WITH r LIMIT $limit
DELETE r
RETURN count(*) AS changed
