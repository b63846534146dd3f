MATCH (r:Run|DraftRun {id: $run})
RETURN coalesce(r.first_tree, r.tree) AS first_tree,
       [(r)<-[:IN_RUN]-(c) | c {.id, .origin}] AS clusters
