UNWIND $rows AS row
MATCH (c:Cluster|EmptyCluster {id: row.cluster})
MATCH (r:Run|DraftRun {id: c.run})
SET c.size = c.size + row.change, c.years = row.years, c.year_counts = row.year_counts,
    c.stale = true, r.papers = r.papers + row.change
WITH row
UNWIND row.subclusters AS part
MATCH (s:Subcluster|EmptySubcluster {id: part[0]})
SET s.size = s.size + part[1]
