// A paper waits if the current run lacks it and it is not excluded.
OPTIONAL MATCH (r:Run:Current)
UNWIND $papers AS paper
MATCH (p:Paper {id: paper})
WITH p, p:Excluded OR r.id IN [(p)-[:HAS_MEMBERSHIP]->()-[:IN_CLUSTER]->(c) | c.run] AS settled
WHERE coalesce(settled, false) = p:Unassigned
FOREACH (_ IN CASE WHEN settled THEN [1] ELSE [] END | REMOVE p:Unassigned)
FOREACH (_ IN CASE WHEN settled THEN [] ELSE [1] END | SET p:Unassigned)
