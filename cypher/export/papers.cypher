// A page of papers, each with its memberships in one run.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
WITH p {
  .id, .title, .year, .doi, .authors, .venue, .volume, .issue, .pages, .keywords, .label,
  .type, .language, .retracted, .times_cited,
  abstract: CASE WHEN $abstracts THEN p.abstract END,
  citations: COUNT { (p)<-[:CITES]-(citing) WHERE NOT citing:Excluded },
  memberships: COLLECT {
    MATCH (p)-[:HAS_MEMBERSHIP]->(m)-[:IN_CLUSTER]->(c) WHERE c.run = $run
    RETURN m {
      .rank, .score, .via, .x, .y,
      poor_fit: coalesce(m.poor_fit, false), topic: c.topic, topic_name: c.name,
      subtopic: head([(m)-[:IN_SUBCLUSTER]->(s) | s.name])
    } ORDER BY m.rank
  }
} AS paper
RETURN collect(paper) AS papers
