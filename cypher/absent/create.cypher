// Keeps what is decided about these papers. The new id keeps their shelved memberships from
// any other work that comes to have the paper's id.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper})
OPTIONAL MATCH (p)-[pin:PINNED_TO]->(t)
WITH p, pin, t, COLLECT { MATCH (s:ShelvedMembership {paper: p.id}) RETURN s } AS shelved
WHERE t IS NOT NULL OR p.exclusions IS NOT NULL OR shelved <> []
CREATE (a:AbsentPaper {
  id: 'absent:' + randomUUID(), paper: p.id, title: p.title, pin: t.number,
  exclusions: p.exclusions,
  names: [name IN [p.id, p.doi, 'pmid:' + p.pmid] + coalesce(p.aliases, []) WHERE name IS NOT NULL]
})
FOREACH (s IN shelved | SET s.paper = a.id)
DELETE pin
RETURN a.paper AS paper, a.id AS id
