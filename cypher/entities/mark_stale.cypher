UNWIND $rows AS node
MATCH (n) WHERE id(n) = node
SET n:$($label)
