MATCH (e:TopicEdit) RETURN properties(e) AS edit ORDER BY e.number DESC LIMIT 1
