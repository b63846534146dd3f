// The papers most often cited together with one paper or cited work (co-citation).
// $paper (text): the id or DOI of a paper or cited work
// $limit (integer) = 20: how many to list
CALL () { MATCH (w:Paper {id: $paper}) RETURN w UNION MATCH (w:Reference {key: $paper}) RETURN w }
MATCH (w)<-[:CITES|REFERS_TO]-(:Paper&!Excluded)-[:CITES]->(other:Paper&!Excluded)
WITH other, count(*) AS together
RETURN other.id AS paper, other.title AS title, together
ORDER BY together DESC, paper LIMIT $limit
