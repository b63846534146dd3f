CREATE CONSTRAINT country_match_key IF NOT EXISTS FOR (n:Country) REQUIRE n.match_key IS UNIQUE
