MATCH (r:Run|DraftRun {id: $run})
SET r.clusters = size($clusters), r.tree = $tree, r.first_tree = $first_tree
WITH r
UNWIND range(0, size($clusters) - 1) AS index
MATCH (c:Cluster {id: $clusters[index]})
SET c.index = index
