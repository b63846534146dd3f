UNWIND $papers AS paper
MATCH (p:Paper|AbsentPaper {id: paper}) WHERE last(p.exclusions) = $edit
SET p.exclusions = CASE WHEN size(p.exclusions) > 1 THEN p.exclusions[..-1] END
