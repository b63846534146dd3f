UNWIND $numbers AS number
MATCH (p)-[link:CITES|REFERS_TO]->(:Paper|Reference) WHERE id(p) = number
DELETE link
