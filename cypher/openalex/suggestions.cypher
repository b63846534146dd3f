// A work may have come in from a file since it was suggested, and its topic may have ended.
MATCH (s:OpenAlexSuggestion)
WHERE NOT s.refused AND ($topic IS NULL OR s.topic = $topic)
  AND NOT EXISTS { (:Paper {doi: s.doi}) } AND NOT EXISTS { (:Paper {id: s.id}) }
OPTIONAL MATCH (c:Cluster:Current {topic: s.topic})
RETURN s {.id, .title, .year, .doi, topic: c.topic, .reason, .score} AS suggestion
ORDER BY s.score DESC, s.id
