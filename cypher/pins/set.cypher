// Each row is a paper and its topic, or null for no pin.
UNWIND $rows AS row
MATCH (p:Paper {id: row[0]})
FOREACH (pin IN [(p)-[pin:PINNED_TO]->() | pin] | DELETE pin)
WITH p, row
MATCH (t:Topic {number: row[1]})
CREATE (p)-[:PINNED_TO]->(t)
