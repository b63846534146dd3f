// Shelves a copy of each paper's memberships, and turns them into the edit's layer where they are.
// The result is that of `add_layer` between `shelve` and `unshelve`, with far fewer writes.
UNWIND $groups AS group
MATCH (c:Cluster|EmptyCluster {id: group.cluster})
OPTIONAL MATCH (part:Subcluster|EmptySubcluster {id: group.subcluster})
UNWIND group.moves AS move
MATCH (p:Paper {id: move[0]})
CALL (p) {
  MATCH (p)-[:HAS_MEMBERSHIP]->(m)-[link:IN_CLUSTER]->(old) WHERE old.run = $run
  RETURN m, link, old, head([(m)-[partLink:IN_SUBCLUSTER]->() | partLink]) AS partLink
}
WITH c, part, move, m, link, old, partLink, m.rank = 1 AS best,
     m {.*, paper: move[0], run: $run, cluster: old.id, subcluster: endNode(partLink).id,
        on_map: m:OnMap} AS below
CREATE (s:ShelvedMembership)
SET s = below, m.edit = $edit,
    m.score = CASE WHEN best THEN coalesce(move[1], below.score) ELSE below.score END
FOREACH (_ IN CASE WHEN best AND old <> c THEN [1] ELSE [] END |
  SET m = m {.rank, .score, .edit, .via, .method, .x, .y}
  REMOVE m:PoorFit
  DELETE link
  CREATE (m)-[:IN_CLUSTER]->(c))
FOREACH (_ IN CASE WHEN best AND coalesce(below.subcluster, '') <> coalesce(part.id, '')
              THEN [1] ELSE [] END |
  DELETE partLink
  FOREACH (__ IN CASE WHEN part IS NULL THEN [] ELSE [1] END |
    CREATE (m)-[:IN_SUBCLUSTER]->(part)))
FOREACH (_ IN CASE WHEN NOT best AND old = c THEN [1] ELSE [] END | DETACH DELETE m)
