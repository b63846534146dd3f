UNWIND $keys AS key
MERGE (r:Reference {key: key})
RETURN collect([key, id(r)]) AS numbers
