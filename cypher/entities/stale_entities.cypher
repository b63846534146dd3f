MATCH (n:StaleEntity) WHERE $label IN labels(n) OR n.dropped_from = $label
RETURN collect(id(n)) AS nodes
