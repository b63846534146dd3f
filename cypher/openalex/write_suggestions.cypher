UNWIND $rows AS row
MERGE (s:OpenAlexSuggestion {id: row.id})
SET s = row, s.refused = false
