UNWIND $papers AS paper
MATCH (s:ShelvedMembership {paper: paper})
WHERE s.edit = $edit AND ($run IS NULL OR s.run = $run)
DELETE s
