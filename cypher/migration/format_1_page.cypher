MATCH (page:Page {id: $id})
RETURN page.file AS file, page.layout AS layout, page.records AS records
