// Locks first and checks second. Returns no row if the page is written, or the writing is over.
MATCH (r:DraftRun {id: $run})
SET r.locked = true
REMOVE r.locked
WITH r WHERE NOT $page IN r.written_pages
SET r.written_pages = r.written_pages + $page
RETURN true AS claimed
