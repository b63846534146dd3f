// The paper's own pin and exclusions win, and so do its own memberships in any run.
// Its memberships are all shelved at this point.
UNWIND $pairs AS pair
MATCH (a:AbsentPaper {id: pair[0]}), (p:Paper {id: pair[1]})
OPTIONAL MATCH (t:Topic {number: a.pin}) WHERE NOT (p)-[:PINNED_TO]->()
WITH a, p, t, COLLECT { MATCH (own:ShelvedMembership {paper: p.id}) RETURN own.run } AS runs,
     COLLECT { MATCH (s:ShelvedMembership {paper: a.id}) RETURN s } AS shelved
WITH a, p, t, shelved,
     [s IN shelved WHERE NOT s.run IN runs AND (s.via <> 'user' OR t IS NOT NULL)] AS adopted
FOREACH (s IN adopted | SET s.paper = p.id)
FOREACH (s IN [s IN shelved WHERE NOT s IN adopted] | DELETE s)
FOREACH (_ IN CASE WHEN t IS NULL THEN [] ELSE [1] END | CREATE (p)-[:PINNED_TO]->(t))
SET p.exclusions = coalesce(p.exclusions, a.exclusions)
DELETE a
