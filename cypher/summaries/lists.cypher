// A cluster's lists, counted from its papers as they are now.
MATCH (:Cluster {id: $cluster})<-[:IN_CLUSTER]-(m {rank: 1})<-[:HAS_MEMBERSHIP]-(p)
WITH p ORDER BY m.score DESC, p.id
WITH collect(p) AS papers
CALL (papers) {
  UNWIND papers AS p
  WITH p, COUNT { (p)<-[:CITES]-() } AS n WHERE n > 0
  WITH p.id AS id, n ORDER BY n DESC, id LIMIT $listed
  RETURN collect(id) AS cited_papers, collect(n) AS cited_counts
}
CALL (papers) {
  UNWIND papers AS p
  MATCH (p)-[:REFERS_TO]->(r)
  WITH r, count(*) AS n WHERE n > 1
  WITH coalesce(r.text, r.title, r.key) AS text, n ORDER BY n DESC, text LIMIT $listed
  RETURN collect(text) AS shared_references, collect(n) AS shared_counts
}
CALL (papers) {
  UNWIND papers AS p
  MATCH (p)<-[:WROTE]-(a)
  WITH a, count(DISTINCT p) AS n
  WITH a, n ORDER BY n DESC, a.name, a.match_key LIMIT $listed
  RETURN collect(a.name) AS authors, collect(a.match_key) AS author_keys, collect(n) AS author_counts
}
CALL (papers) {
  UNWIND papers AS p
  WITH p.year AS year, count(*) AS n WHERE year IS NOT NULL
  WITH year, n ORDER BY year
  RETURN collect(year) AS years, collect(n) AS year_counts
}
RETURN [p IN papers[..$listed] | p.id] AS central_papers, cited_papers, cited_counts,
       shared_references, shared_counts, authors, author_keys, author_counts, years, year_counts
