// The next page of keys, in order.
MATCH (v:TextVector) WHERE v.key > $after
WITH v.key AS key ORDER BY key LIMIT $limit
RETURN collect(key) AS keys
