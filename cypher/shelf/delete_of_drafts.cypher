MATCH (r:DraftRun)
WITH collect(r.id) AS runs WHERE runs <> []
MATCH (s:ShelvedMembership) WHERE s.run IN runs
WITH s LIMIT $limit
DELETE s
RETURN count(*) AS changed
