MATCH (t:Topic {number: $topic}) RETURN t.name AS name
