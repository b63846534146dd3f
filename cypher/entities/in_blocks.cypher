// A term's own key counts as one of its blocks. $text is the blocks in Lucene's syntax.
CALL () {
  CALL db.index.fulltext.queryNodes('citeloom_entity_blocks', $text) YIELD node RETURN node AS n
  UNION
  MATCH (n:Venue|Keyword|Institution|Country) WHERE n.match_key IN $keys RETURN n
}
WITH n WHERE n.match_key IS NOT NULL AND ($label IN labels(n) OR n.dropped_from = $label)
RETURN collect(id(n)) AS nodes
