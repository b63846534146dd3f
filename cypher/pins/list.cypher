// Every pin, those of absent papers too.
MATCH (p:Paper)-[:PINNED_TO]->(t:Topic) RETURN p.id AS paper, t.number AS topic
UNION ALL
MATCH (a:AbsentPaper) WHERE a.pin IS NOT NULL RETURN a.paper AS paper, a.pin AS topic
