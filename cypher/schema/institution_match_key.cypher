CREATE CONSTRAINT institution_match_key IF NOT EXISTS FOR (n:Institution) REQUIRE n.match_key IS UNIQUE
