MERGE (e:TopicEdit {number: $edit.number})
SET e = $edit
