RETURN COLLECT { MATCH (p:StalePaper) RETURN id(p) } AS papers,
       COUNT { (:Author) } + COUNT { (:Venue) } + COUNT { (:Keyword) } + COUNT { (:Institution) }
         + COUNT { (:Country) } + COUNT { (:DroppedTerm) } = 0 AS is_first
