// One that a user has linked to something of their own stays.
UNWIND $rows AS key
MATCH (r:Reference {key: key}) WHERE NOT EXISTS { (r)--() }
DELETE r
