MATCH (e:TopicEdit {number: $edit}) SET e.undoing = true
