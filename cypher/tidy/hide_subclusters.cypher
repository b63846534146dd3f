MATCH (s:Subcluster {size: 0})-[link:PART_OF]->(c)
SET s:EmptySubcluster, s.cluster = c.id, s.run = c.run
REMOVE s:Subcluster
DELETE link
