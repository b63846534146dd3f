MATCH (r:OpenAlexReply {source: $source})
RETURN r {.id, .source, .kind, .asked, .found, .next_cursor, .time} AS reply
ORDER BY r.time DESC
