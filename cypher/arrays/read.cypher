MATCH (:Run|DraftRun {id: $run})-[:HAS_ARRAY]->(a:Array) WHERE a.name STARTS WITH $prefix
RETURN a.name AS name, a.dtype AS dtype, a.shape AS shape, a.data AS data
