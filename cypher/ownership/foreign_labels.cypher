// Some queries read every node of these labels. Ours all have the property that is tested.
CALL () {
  MATCH (n:Topic) WHERE n.number IS NULL RETURN 'Topic' AS label LIMIT 1
  UNION
  MATCH (n:Run) WHERE n.settings IS NULL RETURN 'Run' AS label LIMIT 1
  UNION
  MATCH (n:Cluster) WHERE n.run IS NULL RETURN 'Cluster' AS label LIMIT 1
  UNION
  MATCH (n:Search) WHERE n.cursor IS NULL RETURN 'Search' AS label LIMIT 1
}
RETURN collect(label) AS labels
