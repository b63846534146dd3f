// The absent papers of which nothing is left to keep, now that their runs are gone.
MATCH (a:AbsentPaper) WHERE a.pin IS NULL AND a.exclusions IS NULL
  AND NOT EXISTS { (:ShelvedMembership {paper: a.id}) }
WITH a LIMIT $limit
DELETE a
RETURN count(*) AS changed
