MATCH (w:Citeloom) SET w.thesaurus = $entries
