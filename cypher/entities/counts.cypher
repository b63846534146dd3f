RETURN COUNT { (:Author) } AS Author, COUNT { (:Venue) } AS Venue,
       COUNT { (:Institution) } AS Institution, COUNT { (:Keyword) } AS Keyword
