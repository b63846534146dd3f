// For each paper, the node numbers of its links of one kind. Index terms are text, not nodes.
UNWIND $nodes AS node
MATCH (p:Paper) WHERE id(p) = node
RETURN collect(node) AS nodes, collect(CASE $kind
  WHEN 'citation' THEN [(p)-[:CITES]->(n) | id(n)]
  WHEN 'reference' THEN [(p)-[:REFERS_TO]->(n) | id(n)]
  WHEN 'author' THEN [(p)<-[:WROTE]-(n) WHERE n.match_key IS NOT NULL | id(n)]
  WHEN 'venue' THEN [(p)-[:PUBLISHED_IN]->(n) WHERE n.match_key IS NOT NULL | id(n)]
  WHEN 'keyword' THEN [(p)-[:HAS_KEYWORD]->(n) WHERE n.match_key IS NOT NULL | id(n)]
  WHEN 'institution' THEN [(p)-[:FROM_INSTITUTION]->(n) WHERE n.match_key IS NOT NULL | id(n)]
  WHEN 'country' THEN [(p)-[:FROM_COUNTRY]->(n) WHERE n.match_key IS NOT NULL | id(n)]
  WHEN 'corresponding_country' THEN [(p)-[:FROM_COUNTRY {corresponding: true}]->(n) | id(n)]
  WHEN 'index_term' THEN coalesce(p.index_terms, [])
END) AS links
