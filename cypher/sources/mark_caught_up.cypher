MATCH (w:Citeloom)
SET w += $facts
REMOVE w.behind
