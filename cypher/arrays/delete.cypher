// From one run, or from all.
MATCH (r:Run|DraftRun)-[:HAS_ARRAY]->(a:Array)
WHERE ($run IS NULL OR r.id = $run) AND a.name STARTS WITH $prefix
DETACH DELETE a
