// With the topics and events that it made, and its offers to exclude papers.
MATCH (e:TopicEdit {number: $edit})
CALL () { MATCH (event:TopicEvent {edit: $edit}) DETACH DELETE event }
CALL () {
  MATCH (t:Topic {made_by: $edit})
  FOREACH (event IN [(t)-[:HAD_EVENT]->(event) | event] | DETACH DELETE event)
  DETACH DELETE t
}
CALL () {
  MATCH (p:OfferedForExclusion {offered_by: $edit}) REMOVE p:OfferedForExclusion, p.offered_by
}
DELETE e
