MATCH (w:Citeloom) SET w.applied_thesaurus = w.thesaurus
