CREATE CONSTRAINT venue_match_key IF NOT EXISTS FOR (n:Venue) REQUIRE n.match_key IS UNIQUE
