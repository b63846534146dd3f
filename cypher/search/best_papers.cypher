CALL db.index.fulltext.queryNodes('citeloom_paper_text', $text, {limit: $limit}) YIELD node
RETURN collect(node.id) AS ids
