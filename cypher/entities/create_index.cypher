// Only a full-text index finds a node by one item of a list. This analyser takes each item whole.
CREATE FULLTEXT INDEX citeloom_entity_blocks IF NOT EXISTS
FOR (n:Author|Venue|Keyword|Institution|DroppedTerm) ON EACH [n.blocks]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword', `fulltext.eventually_consistent`: false}}
