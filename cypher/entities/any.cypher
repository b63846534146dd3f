MATCH (n:Author|Venue|Keyword|Institution|Country|DroppedTerm)
RETURN id(n) AS node LIMIT 1
