CREATE INDEX shelved_paper IF NOT EXISTS FOR (s:ShelvedMembership) ON (s.paper)
