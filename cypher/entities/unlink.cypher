// Take away these papers' links to $entities, or to all if it is null. Both ends are then stale.
UNWIND $rows AS node
MATCH (p) WHERE id(p) = node
MATCH (p)-[link:WROTE|PUBLISHED_IN|HAS_KEYWORD|FROM_INSTITUTION|FROM_COUNTRY|HAS_DROPPED_TERM]-(n)
WHERE n.match_key IS NOT NULL AND ($entities IS NULL OR id(n) IN $entities)
SET p:StalePaper, n:StaleEntity
DELETE link
