// Remembers that assignment to this run found no place for these papers.
UNWIND $rows AS id
MATCH (p:Paper {id: id})
SET p.unplaced_in = $run, p.unplaced_as = [coalesce(p.digest, 0), coalesce(p.link_digest, 0)]
