MATCH (w:Citeloom) SET w.folders = $folders
