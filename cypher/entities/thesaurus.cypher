MATCH (w:Citeloom)
RETURN coalesce(w.thesaurus, '{}') AS entries, coalesce(w.thesaurus_files, '{}') AS files,
       coalesce(w.applied_thesaurus, '{}') AS applied
