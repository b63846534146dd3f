// One node for each version of a file. A retired one was on its way out.
MATCH (s:Source) WHERE s.version IS NOT NULL AND s.id_prefix IS NOT NULL
RETURN s.id AS id, s.path AS path, s.content AS content, s.id_prefix AS id_prefix,
       s.pages AS pages, coalesce(s.retired, false) AS retired
ORDER BY s.version
