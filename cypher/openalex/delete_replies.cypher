MATCH (r:OpenAlexReply) WHERE r.id IN $ids
DELETE r
