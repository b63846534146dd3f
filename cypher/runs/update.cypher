MATCH (r:Run|DraftRun {id: $run}) SET r += $properties
