// A page of papers, with all that their records gave and the works that they cite.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN collect(p {
  .id, .title, .abstract, .year, .doi, .pmid, .authors, .venue, .volume, .issue, .pages, .keywords,
  .type, .language, .retracted, .times_cited, .index_terms, .categories, .institutions, .countries,
  .addresses, .author_addresses, .author_orcids, .corresponding,
  cites: [(p)-[:CITES]->(q) | q {
    .id, .title, .year, .venue, .volume, .pages, .doi, author: q.authors[0]
  }],
  refers_to: [(p)-[:REFERS_TO]->(r) | r {.text, .title, .doi}]
}) AS papers
