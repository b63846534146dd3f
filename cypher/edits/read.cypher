MATCH (e:TopicEdit) WHERE e.number > $after AND e.kind IN $kinds
RETURN properties(e) AS edit ORDER BY e.number
