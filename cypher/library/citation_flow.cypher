// How often each topic cites each other one.
// $topic (integer) = null: one topic; all of them if empty
WITH EXISTS { (:Cluster:Current {stale: true}) } AS stale
CALL (stale) {
  MATCH (citing:Cluster:Current)-[flow:CITES_CLUSTER]->(cited:Cluster:Current) WHERE NOT stale
  RETURN citing, cited, flow.citations AS citations
  UNION ALL
  MATCH (citing:Cluster:Current) WHERE stale
  CALL (citing) {
    MATCH (citing)<-[:IN_CLUSTER]-({rank: 1})<-[:HAS_MEMBERSHIP]-()-[:CITES]->(other)
    MATCH (other)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(cited)
    WHERE cited.run = citing.run AND cited <> citing
    RETURN cited, count(*) AS citations
  }
  RETURN citing, cited, citations
}
WITH citing, cited, citations WHERE $topic IS NULL OR $topic IN [citing.topic, cited.topic]
RETURN citing.topic AS citing_topic, citing.name AS citing_name,
       cited.topic AS cited_topic, cited.name AS cited_name, citations
ORDER BY citations DESC, citing_topic, cited_topic
