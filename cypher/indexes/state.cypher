SHOW FULLTEXT INDEXES YIELD name, state, populationPercent
WHERE name = $name
RETURN state, populationPercent AS percent
