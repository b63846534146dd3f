MATCH (s:OpenAlexSuggestion {refused: true})
RETURN collect(s.id) AS ids
