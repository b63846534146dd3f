MATCH (s:OpenAlexSuggestion) WHERE s.id IN $rows
DELETE s
