MERGE (r:OpenAlexReply {id: $reply.id})
SET r = $reply, r.works = $works
