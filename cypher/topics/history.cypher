MATCH (t:Topic)-[:HAD_EVENT]->(e:TopicEvent)
WHERE ($topic IS NULL OR t.number = $topic OR $topic IN e.sources)
  AND ($run IS NULL OR e.run = $run)
RETURN e.run AS run, e.time AS time, t.number AS topic, coalesce(t.name, e.name) AS name,
       e.change AS change, e.sources AS sources, e.size AS size
ORDER BY run, coalesce(e.edit, 0), topic
