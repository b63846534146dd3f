// What a paper's own page shows beyond app/papers.
MATCH (p:Paper {id: $id})
RETURN p.abstract AS abstract, p.venue AS venue, p.doi AS doi, p.type AS type,
       p.keywords AS keywords, p.label AS label, p.excluded_because AS excluded_because,
       COUNT { (p)-[:CITES]->() } AS cites,
       [(a:Author)-[wrote:WROTE]->(p) | [wrote.position, a.match_key]] AS author_keys,
       head([(p)-[:PINNED_TO]->(t) | t.number]) AS pinned,
       COLLECT {
         MATCH (p)-[:HAS_MEMBERSHIP]->(m)-[:IN_CLUSTER]->(c) WHERE c.run = $run
         RETURN m {.*, topic: c.topic,
                   subcluster: head([(m)-[:IN_SUBCLUSTER]->(s) | s {.index, .name, .terms, .size}])}
         ORDER BY m.rank
       } AS memberships
