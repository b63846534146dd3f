// `applied` is the thesaurus that the nodes follow. It lags only after an interrupted job.
MATCH (w:Citeloom)
RETURN coalesce(w.thesaurus, '{}') AS wanted, coalesce(w.applied_thesaurus, '{}') AS applied
