// What it takes to cite papers and outside works.
UNWIND $nodes AS node
MATCH (w:Paper|Reference) WHERE id(w) = node
RETURN collect(node) AS nodes,
  collect(w {.id, .text, .title, .year, .doi, .venue, .retracted,
             authors: w.authors[..3]}) AS works
