// How many of the current run's papers were assigned since it was made, and how many fit poorly.
MATCH (:Cluster:Current)<-[:IN_CLUSTER]-(m {rank: 1, via: 'assignment'})
RETURN count(m) AS assigned, count(CASE WHEN m:PoorFit THEN 1 END) AS poor_fits
