MATCH (w:Citeloom) SET w.thesaurus = $entries, w.thesaurus_files = $files
