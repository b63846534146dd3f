MATCH (s:OpenAlexSuggestion) WHERE s.id IN $rows
SET s.refused = true
