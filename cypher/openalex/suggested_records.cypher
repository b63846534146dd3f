MATCH (s:OpenAlexSuggestion) WHERE s.id IN $ids
RETURN s.id AS id, s.record AS record
