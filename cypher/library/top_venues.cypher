// The journals and conferences with the most papers.
// $topic (integer) = null: one topic; all of them if empty
// $limit (integer) = 20: how many to list
MATCH (p:Paper)
WHERE NOT p:Excluded AND ($topic IS NULL OR EXISTS {
  (p)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(:Cluster:Current {topic: $topic})
})
// A paper that was made by hand, not loaded, has no Venue node.
WITH CASE WHEN p.entity_digest IS NULL THEN p.venue
          ELSE head([(p)-[:PUBLISHED_IN]->(v:Venue) | v.name]) END AS venue
WHERE venue IS NOT NULL
RETURN venue, count(*) AS papers
ORDER BY papers DESC, venue LIMIT $limit
