// The papers that cite the most of the same works as one paper (bibliographic coupling).
// $paper (text): the paper's id
// $limit (integer) = 20: how many to list
MATCH (:Paper {id: $paper})-[:CITES|REFERS_TO]->()<-[:CITES|REFERS_TO]-(other:Paper&!Excluded)
WITH other, count(*) AS shared
RETURN other.id AS paper, other.title AS title, shared
ORDER BY shared DESC, paper LIMIT $limit
