MERGE (d:DuplicateDecision {number: $number})
SET d.decision = $decision
