MATCH (s:OpenAlexSuggestion)
WHERE NOT s.refused AND ($topic IS NULL OR s.topic = $topic)
DELETE s
