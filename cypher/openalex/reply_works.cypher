MATCH (r:OpenAlexReply {id: $id})
RETURN r.works AS works
