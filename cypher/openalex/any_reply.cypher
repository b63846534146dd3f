MATCH (r:OpenAlexReply {source: $source})
RETURN r.id AS id LIMIT 1
