MATCH (t:Topic)
OPTIONAL MATCH (t)<-[:OF_TOPIC]-(c:Cluster:Current)
RETURN {
  topic: t.number, name: coalesce(c.name, t.name, t.auto_name), renamed: t.name IS NOT NULL,
  made_by_user: t.made_by IS NOT NULL,
  colour: t.colour, ended: c IS NULL, size: coalesce(c.size, 0), terms: coalesce(c.terms, []),
  pins: COUNT { (t)<-[:PINNED_TO]-() }, steadiness: c.steadiness,
  blurs_into: head(COLLECT { MATCH (other:Cluster:Current {topic: c.blurs_into}) RETURN other.topic })
} AS topic
ORDER BY t.number
