MATCH (p:Paper|AbsentPaper) WHERE last(p.exclusions) = $edit RETURN collect(p.id) AS ids
