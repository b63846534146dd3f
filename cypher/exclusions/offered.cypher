MATCH (p:OfferedForExclusion) WHERE p.exclusions IS NULL
MATCH (e:TopicEdit {number: p.offered_by})
RETURN p.id AS paper, coalesce(p.title, '') AS title, e.number AS edit, e.reason AS reason
ORDER BY paper
