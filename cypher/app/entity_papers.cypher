// The papers of one author, venue, keyword, institution or country, the most cited first.
CALL () {
  MATCH (e:Author {match_key: $key})-[:WROTE]->(p) WHERE $kind = 'author' RETURN e, p
  UNION
  MATCH (e:Venue {match_key: $key})<-[:PUBLISHED_IN]-(p) WHERE $kind = 'venue' RETURN e, p
  UNION
  MATCH (e:Keyword {match_key: $key})<-[:HAS_KEYWORD]-(p) WHERE $kind = 'keyword' RETURN e, p
  UNION
  MATCH (e:Institution {match_key: $key})<-[:FROM_INSTITUTION]-(p) WHERE $kind = 'institution'
  RETURN e, p
  UNION
  MATCH (e:Country {match_key: $key})<-[:FROM_COUNTRY]-(p) WHERE $kind = 'country' RETURN e, p
}
WITH e, p WHERE NOT p:Excluded
WITH e, p ORDER BY COUNT { (p)<-[:CITES]-(:!Excluded) } DESC, p.id
RETURN e.name AS name, collect(p.id) AS ids,
       collect(head([(p)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(c {run: $run}) | c.topic]))
         AS topics
