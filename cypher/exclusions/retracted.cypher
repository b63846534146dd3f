MATCH (p:Paper {retracted: true}) RETURN collect(p.id) AS ids
