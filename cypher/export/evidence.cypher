// What the papers that a run clustered offer it, apart from their citations of each other.
MATCH (run:Run {id: $run})
RETURN EXISTS {
  (run)<-[:IN_RUN]-()<-[:IN_CLUSTER]-({via: 'clustering'})<-[:HAS_MEMBERSHIP]-(p)
  WHERE coalesce(p.title, p.abstract) IS NOT NULL OR p.keywords IS NOT NULL
} AS text, EXISTS {
  (run)<-[:IN_RUN]-()<-[:IN_CLUSTER]-({via: 'clustering'})<-[:HAS_MEMBERSHIP]-(p)
  WHERE p.words IS NOT NULL
} AS words, EXISTS {
  (run)<-[:IN_RUN]-()<-[:IN_CLUSTER]-({via: 'clustering'})<-[:HAS_MEMBERSHIP]-()-[:REFERS_TO]->()
} AS references
