MATCH (t:Topic)
OPTIONAL MATCH (t)<-[:OF_TOPIC]-(c:Cluster:Current)
RETURN {
  topic: t.number, name: coalesce(c.name, t.name, t.auto_name), renamed: t.name IS NOT NULL,
  colour: t.colour, ended: c IS NULL, size: coalesce(c.size, 0), terms: coalesce(c.terms, []),
  pins: COUNT { (t)<-[:PINNED_TO]-() }
} AS topic
ORDER BY t.number
