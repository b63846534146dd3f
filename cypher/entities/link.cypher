// Each row is the node where a link starts, the node where it ends, and its properties.
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
CREATE (source)-[link:$($type)]->(target)
SET link = row[2]
