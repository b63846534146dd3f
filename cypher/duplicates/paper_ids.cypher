UNWIND $names AS name
OPTIONAL MATCH (p:Paper {id: name})
OPTIONAL MATCH (a:Alias {id: name})
RETURN name, coalesce(p.id, a.paper, name) AS id
