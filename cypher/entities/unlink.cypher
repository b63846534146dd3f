// Take away these papers' links of some types. They are stale until `mark_fresh`.
UNWIND $rows AS node
MATCH (p) WHERE id(p) = node
REMOVE p.entity_digest
WITH p
MATCH (p)-[link:WROTE|PUBLISHED_IN|HAS_KEYWORD|FROM_INSTITUTION|FROM_COUNTRY]-(entity)
WHERE entity.match_key IS NOT NULL AND any(label IN labels(entity) WHERE label IN $labels)
DELETE link
