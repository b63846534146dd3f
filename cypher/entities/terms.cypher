// If a node's counts no longer add up to its links, papers have gone, and the spellings on the
// links that are left are counted. A large node with one spelling, such as a country, needs only
// its number of links.
UNWIND $nodes AS node
MATCH (n) WHERE id(n) = node
WITH n, COUNT {
  (n)<-[:PUBLISHED_IN|HAS_KEYWORD|FROM_INSTITUTION|FROM_COUNTRY|HAS_DROPPED_TERM]-()
} AS links
WITH n, CASE
  WHEN links = reduce(sum = 0, uses IN n.counts | sum + uses) THEN n.counts
  WHEN size(n.spellings) = 1 AND links > $large THEN [links]
END AS counts
CALL (n, counts) {
  UNWIND CASE WHEN counts IS NULL THEN [n] END AS lessened
  MATCH (lessened)<-[link]-()
  UNWIND link.written AS spelling
  WITH spelling, count(*) AS uses
  RETURN collect(spelling) AS left, collect(uses) AS recounted
}
RETURN collect([
  id(n),
  n {.match_key, .name, .spellings, .counts, .blocks, .code, .dropped_from},
  CASE WHEN counts IS NULL THEN left ELSE n.spellings END,
  coalesce(counts, recounted)
]) AS nodes
