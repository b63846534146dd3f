MATCH (:Run|DraftRun {id: $run})-[:HAS_ARRAY]->(a:Array {name: $name})
RETURN a.dtype AS dtype, a.shape AS shape, a.data AS data
