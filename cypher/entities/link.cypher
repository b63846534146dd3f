// Each row is a paper's node, an entity's key and the properties of their link.
CALL () {
  UNWIND CASE $label WHEN 'Author' THEN $rows END AS row
  MATCH (p) WHERE id(p) = row[0]
  MATCH (n:Author {match_key: row[1]})
  CREATE (p)<-[link:WROTE]-(n) SET link = row[2]
}
CALL () {
  UNWIND CASE $label WHEN 'Venue' THEN $rows END AS row
  MATCH (p) WHERE id(p) = row[0]
  MATCH (n:Venue {match_key: row[1]})
  CREATE (p)-[link:PUBLISHED_IN]->(n) SET link = row[2]
}
CALL () {
  UNWIND CASE $label WHEN 'Keyword' THEN $rows END AS row
  MATCH (p) WHERE id(p) = row[0]
  MATCH (n:Keyword {match_key: row[1]})
  CREATE (p)-[link:HAS_KEYWORD]->(n) SET link = row[2]
}
CALL () {
  UNWIND CASE $label WHEN 'Institution' THEN $rows END AS row
  MATCH (p) WHERE id(p) = row[0]
  MATCH (n:Institution {match_key: row[1]})
  CREATE (p)-[link:FROM_INSTITUTION]->(n) SET link = row[2]
}
CALL () {
  UNWIND CASE $label WHEN 'Country' THEN $rows END AS row
  MATCH (p) WHERE id(p) = row[0]
  MATCH (n:Country {match_key: row[1]})
  CREATE (p)-[link:FROM_COUNTRY]->(n) SET link = row[2]
}
