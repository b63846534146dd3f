UNWIND $ids AS id
MATCH (page:Page {id: id})
RETURN id, page.file AS file, page.layout AS layout, page.record_keys AS record_keys
