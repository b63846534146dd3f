// A paper is excluded if the last edit in its `exclusions` excluded it.
UNWIND $papers AS paper
MATCH (p:Paper {id: paper})
OPTIONAL MATCH (e:TopicEdit {number: last(p.exclusions), kind: 'exclude'})
SET p.excluded_because = e.reason
FOREACH (_ IN CASE WHEN e IS NULL THEN [] ELSE [1] END | SET p:Excluded)
FOREACH (_ IN CASE WHEN e IS NULL THEN [1] ELSE [] END | REMOVE p:Excluded)
