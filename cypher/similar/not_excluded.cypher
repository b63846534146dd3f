MATCH (p:Paper) WHERE p.id IN $ids AND NOT p:Excluded
RETURN collect(p.id) AS ids
