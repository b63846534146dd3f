MATCH (w:Citeloom) SET w.behind = true
