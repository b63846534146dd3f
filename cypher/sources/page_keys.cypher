UNWIND $ids AS id
MATCH (page:Page {id: id})
RETURN id, page.file AS file, page.layout AS layout, page.record_keys AS record_keys,
       page.reference_keys AS reference_keys, page.cited_keys AS cited_keys
