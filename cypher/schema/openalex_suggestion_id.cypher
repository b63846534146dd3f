CREATE CONSTRAINT openalex_suggestion_id IF NOT EXISTS FOR (s:OpenAlexSuggestion) REQUIRE s.id IS UNIQUE
