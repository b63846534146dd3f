MATCH (r:DraftRun) RETURN count(r) > 0 AS found
