// The stored vectors among a page of keys, as two columns.
MATCH (v:TextVector) WHERE v.key IN $keys
RETURN collect(v.key) AS keys, collect(v.data) AS vectors
