// The papers that one paper or cited work cites or is cited by, with their topics.
// $paper (text): the id or DOI of a paper or cited work
CALL () { MATCH (w:Paper {id: $paper}) RETURN w UNION MATCH (w:Reference {key: $paper}) RETURN w }
MATCH (w)-[link:CITES|REFERS_TO]-(other:Paper&!Excluded)
OPTIONAL MATCH (other)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN CASE WHEN startNode(link) = w THEN 'cites' ELSE 'is cited by' END AS link,
       other.id AS paper, other.title AS title, other.year AS year, c.topic AS topic
ORDER BY link, paper
