// The columns that $columns names. The others are empty, as collect() drops nulls.
UNWIND $nodes AS node
MATCH (p) WHERE id(p) = node
RETURN collect(node) AS nodes,
       collect(CASE WHEN 'titles' IN $columns THEN coalesce(p.title, '') END) AS titles,
       collect(CASE WHEN 'abstracts' IN $columns THEN coalesce(p.abstract, '') END) AS abstracts,
       collect(CASE WHEN 'labels' IN $columns THEN coalesce(p.label, '') END) AS labels,
       collect(CASE WHEN 'keywords' IN $columns THEN coalesce(p.keywords, []) END) AS keywords,
       collect(CASE WHEN 'words' IN $columns THEN coalesce(p.words, []) END) AS words,
       collect(CASE WHEN 'reference_titles' IN $columns THEN coalesce(p.reference_titles, []) END)
         AS reference_titles,
       collect(CASE WHEN 'reference_contexts' IN $columns THEN coalesce(p.reference_contexts, []) END)
         AS reference_contexts
