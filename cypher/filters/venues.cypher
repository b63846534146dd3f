// The venues with a name or spelling that contains $text, and those that have exactly that one.
MATCH (v:Venue) WHERE v.match_key IS NOT NULL
WITH v, [name IN coalesce(v.spellings, []) + v.name | toLower(name)] AS names
WHERE any(name IN names WHERE name CONTAINS $text)
RETURN collect(v.match_key) AS containing,
  collect(CASE WHEN $text IN names THEN v.match_key END) AS exact
