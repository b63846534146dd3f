MATCH (d:DuplicateDecision)
RETURN d.decision AS decision ORDER BY d.number
