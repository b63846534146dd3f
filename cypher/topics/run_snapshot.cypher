MATCH (s:Snapshot {run: $run})
RETURN s.papers AS papers, s.groups AS groups ORDER BY s.number DESC LIMIT 1
