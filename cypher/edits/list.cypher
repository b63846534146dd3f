MATCH (e:TopicEdit)
OPTIONAL MATCH (r:Run:Current)
RETURN e {.number, .time, .kind, .description, .papers, .reason,
          holds: NOT e.number IN coalesce(r.broken_edits, [])} AS edit
ORDER BY e.number
