MATCH (a:Author {match_key: $key})
RETURN a.name AS name, a.orcid AS orcid, a.spellings AS spellings,
       COLLECT {
         MATCH (a)-[:WROTE]->(p) WITH DISTINCT p
         RETURN p.id ORDER BY p.year IS NULL, p.year DESC, p.id
       } AS papers
