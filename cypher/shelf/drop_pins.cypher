UNWIND $papers AS paper
MATCH (s:ShelvedMembership {paper: paper}) USING INDEX s:ShelvedMembership(paper)
WHERE s.via = 'user' AND ($run IS NULL OR s.run = $run)
DELETE s
