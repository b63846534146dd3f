MATCH (a:AbsentPaper) WHERE a.id > $after
RETURN a {.id, .names, title: coalesce(a.title, '')} AS paper ORDER BY a.id LIMIT $limit
