// A run whose papers have all left is no run to show, until some of them return.
MATCH (r:Run:Current) WHERE r.papers > 0 RETURN properties(r) AS run
