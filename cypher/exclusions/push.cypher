// `exclusions` lists the edits that excluded and included a paper, in turn.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper}) WHERE coalesce(last(p.exclusions), 0) <> $edit
SET p.exclusions = coalesce(p.exclusions, []) + $edit
