CREATE CONSTRAINT author_match_key IF NOT EXISTS FOR (n:Author) REQUIRE n.match_key IS UNIQUE
