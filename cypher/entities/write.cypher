// A label cannot be a parameter, so each has a line. Those other than $label do nothing.
CALL () {
  UNWIND CASE $label WHEN 'Author' THEN $rows END AS row
  MERGE (n:Author {match_key: row.match_key}) SET n += row
}
CALL () {
  UNWIND CASE $label WHEN 'Venue' THEN $rows END AS row
  MERGE (n:Venue {match_key: row.match_key}) SET n += row
}
CALL () {
  UNWIND CASE $label WHEN 'Keyword' THEN $rows END AS row
  MERGE (n:Keyword {match_key: row.match_key}) SET n += row
}
CALL () {
  UNWIND CASE $label WHEN 'Institution' THEN $rows END AS row
  MERGE (n:Institution {match_key: row.match_key}) SET n += row
}
CALL () {
  UNWIND CASE $label WHEN 'Country' THEN $rows END AS row
  MERGE (n:Country {match_key: row.match_key}) SET n += row
}
