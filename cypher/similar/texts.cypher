// What the similarities need of a page of papers, and no reference lists.
MATCH (p:Paper) WHERE p.id IN $ids
RETURN collect(p.id) AS ids,
       collect(coalesce(p.title, '')) AS titles,
       collect(coalesce(p.abstract, '')) AS abstracts,
       collect(coalesce(p.keywords, [])) AS keywords,
       collect(coalesce(p.words, [])) AS words
