CREATE CONSTRAINT duplicate_decision_number IF NOT EXISTS FOR (d:DuplicateDecision) REQUIRE d.number IS UNIQUE
