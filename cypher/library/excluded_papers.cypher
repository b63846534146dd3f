// The papers that you have excluded, with your reasons.
MATCH (p:Paper:Excluded)
RETURN p.id AS paper, p.title AS title, p.year AS year, p.excluded_because AS reason
ORDER BY reason, paper
