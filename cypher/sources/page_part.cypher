MATCH (page:Page {id: $id})
RETURN page[$part] AS data
