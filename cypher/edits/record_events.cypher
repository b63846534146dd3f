UNWIND $rows AS row
MATCH (t:Topic {number: row.topic}), (edit:TopicEdit {number: $edit})
MERGE (t)-[:HAD_EVENT]->(e:TopicEvent {run: $run, edit: $edit})
SET e.time = edit.time, e.change = row.change, e.sources = row.sources, e.size = row.size,
    e.name = coalesce(t.name, t.auto_name)
