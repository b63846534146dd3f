// Only the labels that some node has now.
CALL db.labels() YIELD label
RETURN collect(label) AS labels
