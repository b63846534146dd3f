// `topics` holds the topics for which a snapshot is the latest with its settings.
OPTIONAL MATCH (old:Snapshot)
WITH coalesce(max(old.number), 0) + 1 AS number, collect(old) AS older
CREATE (:Snapshot {number: number, settings: $settings, papers: $papers, groups: $groups,
                   topics: $topics, run: head(COLLECT { MATCH (r:Run:Current) RETURN r.id })})
WITH older
UNWIND older AS old
WITH old WHERE old.settings = $settings
SET old.topics = [topic IN old.topics WHERE NOT topic IN $topics]
WITH old WHERE old.topics = []
DELETE old
