// `offered_by` stays, so that the paper is not offered again.
UNWIND $rows AS paper
MATCH (p:Paper {id: paper})
REMOVE p:OfferedForExclusion
