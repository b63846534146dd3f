MATCH (p:Excluded:Paper)
RETURN coalesce(p.excluded_because, 'no reason given') AS reason, count(*) AS papers
ORDER BY papers DESC, reason
