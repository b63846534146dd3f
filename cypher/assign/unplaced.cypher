// The waiting papers that found no place in the current run, and have not changed since.
MATCH (r:Run:Current), (p:Unassigned)
WHERE p.unplaced_in = r.id AND p.unplaced_as = [coalesce(p.digest, 0), coalesce(p.link_digest, 0)]
WITH p ORDER BY p.id
WITH collect(p) AS papers
RETURN size(papers) AS total, [p IN papers[..$limit] | p {
  .id, title: coalesce(p.title, ''), has_abstract: p.abstract IS NOT NULL,
  has_links: EXISTS { (p)-[:CITES|REFERS_TO]-() }
}] AS papers
