// Excluded papers and their citations do not count. Only they are visited; the rest are totals
// that Neo4j keeps.
CALL () { MATCH (p:Paper) RETURN count(p) AS papers }
CALL () { MATCH (:Paper)-[c:CITES]->() RETURN count(c) AS citations }
CALL () { MATCH (r:Reference) RETURN count(r) AS references }
CALL () { MATCH (p:Unassigned) RETURN count(p) AS unassigned }
CALL () { MATCH (r:Run) RETURN count(r) AS runs }
CALL () { MATCH (p:Excluded:Paper) RETURN count(p) AS excluded }
CALL () { MATCH (:Excluded:Paper)-[c:CITES]-() RETURN count(DISTINCT c) AS set_aside }
RETURN papers - excluded AS papers, citations - set_aside AS citations, references, unassigned,
       runs, excluded
