// Other people's nodes may have the label too, but no `record_keys`.
MATCH (page:Page) WHERE NOT EXISTS { (:Source {id: page.source}) } AND page.record_keys IS NOT NULL
WITH page LIMIT 20
DELETE page
RETURN count(*) AS changed
