// The digests of the papers that have one of these names as their id or as an alias.
UNWIND $names AS name
OPTIONAL MATCH (a:Alias {id: name})
MATCH (p:Paper) WHERE p.id IN [name, a.paper]
RETURN collect(coalesce(p.digest, 0)) AS digests
