MATCH (n:Author|Venue|Keyword|Institution) WHERE $label IN labels(n) AND n.match_key IS NOT NULL
RETURN properties(n) AS entity ORDER BY COUNT { (n)--() } DESC, n.match_key LIMIT $limit
