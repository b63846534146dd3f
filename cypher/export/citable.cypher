UNWIND $ids AS id
MATCH (p:Paper {id: id}) WHERE NOT p:Excluded
RETURN collect(p {.id, .title, .year, .doi, .venue, .retracted,
                  text: null, authors: p.authors[..3]}) AS papers
