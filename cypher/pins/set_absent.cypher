MATCH (a:AbsentPaper) WHERE a.paper IN keys($pins) AND NOT EXISTS { (:Paper {id: a.paper}) }
SET a.pin = $pins[a.paper]
RETURN collect(a.id) AS ids
