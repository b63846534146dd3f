// A cluster's papers, by Neo4j's node numbers, and on request the far ends of their citations.
MATCH (:Cluster {id: $cluster})<-[:IN_CLUSTER]-({rank: 1})<-[:HAS_MEMBERSHIP]-(p)
WITH collect(p) AS papers
RETURN [p IN papers | id(p)] AS nodes,
  COLLECT { UNWIND CASE WHEN $cited THEN papers ELSE [] END AS p
            MATCH (p)-[:CITES]->(other) RETURN id(other) } AS cited,
  COLLECT { UNWIND CASE WHEN $citing THEN papers ELSE [] END AS p
            MATCH (p)<-[:CITES]-(other) RETURN id(other) } AS citing
