CREATE CONSTRAINT keyword_match_key IF NOT EXISTS FOR (n:Keyword) REQUIRE n.match_key IS UNIQUE
