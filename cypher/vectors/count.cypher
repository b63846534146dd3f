MATCH (v:TextVector) RETURN count(v) AS vectors
