// Every spelling of the people who wrote the first papers that a Lucene query finds.
CALL db.index.fulltext.queryNodes('citeloom_paper_text', $text, {limit: $limit}) YIELD node
MATCH (node)<-[:WROTE]-(a)
WITH DISTINCT a WHERE size(a.spellings) > 1
RETURN collect(a.spellings) AS people
