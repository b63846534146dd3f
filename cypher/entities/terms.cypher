// Every venue, keyword, institution and country. If a node's counts no longer add up to its links,
// papers have gone, and `written` has the spellings that are left.
MATCH (n:Venue|Keyword|Institution|Country) WHERE n.match_key IS NOT NULL
WITH n, reduce(sum = 0, uses IN n.counts | sum + uses) AS expected,
     COUNT { (n)<-[:PUBLISHED_IN|HAS_KEYWORD|FROM_INSTITUTION|FROM_COUNTRY]-() } AS links
RETURN head([l IN labels(n) WHERE l IN $labels]) AS label, collect([
  id(n),
  n {.match_key, .name, .spellings, .counts},
  CASE WHEN links <> expected THEN [(n)<-[link]-() WHERE link.written IS NOT NULL | link.written] END
]) AS nodes
