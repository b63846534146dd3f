// A run's shelved first choices, pins aside, as columns.
MATCH (s:ShelvedMembership {run: $run, rank: 1}) WHERE s.via <> 'user'
RETURN collect(s.paper) AS ids, collect(s.cluster) AS clusters, collect(s.via) AS via,
       collect(s.x) AS x, collect(s.y) AS y, collect(coalesce(s.edit, 0)) AS edits,
       collect(coalesce(toInteger(split(s.subcluster, ':')[1]), -1)) AS subclusters,
       collect(coalesce(s.poor_fit, false)) AS poor_fits
