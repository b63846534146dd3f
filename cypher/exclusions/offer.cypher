UNWIND $rows AS paper
MATCH (p:Paper {id: paper}) WHERE p.exclusions IS NULL AND p.offered_by IS NULL
SET p:OfferedForExclusion, p.offered_by = $edit
