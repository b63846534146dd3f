UNWIND $nodes AS node
MATCH (entity) WHERE id(entity) = node
MATCH (entity)-[:WROTE|PUBLISHED_IN|HAS_KEYWORD|FROM_INSTITUTION|FROM_COUNTRY]-(p:Paper)
WHERE p.digest IS NOT NULL
RETURN collect(DISTINCT id(p)) AS papers
