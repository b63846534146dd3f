CREATE INDEX paper_digest IF NOT EXISTS FOR (p:Paper) ON (p.digest)
