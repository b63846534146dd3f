// What is stale and lacks the label, as after a change by hand: papers that differ from those that
// were linked, and entities whose counts do not add up to their links.
RETURN COLLECT {
  MATCH (p:Paper) WHERE p.digest <> coalesce(p.entity_digest, 0) AND NOT p:StalePaper RETURN id(p)
} AS papers, COLLECT {
  MATCH (n:Author|Venue|Keyword|Institution|Country|DroppedTerm) WHERE n.match_key IS NOT NULL
    AND reduce(sum = 0, uses IN n.counts | sum + uses) <> COUNT {
      (n)-[:WROTE|PUBLISHED_IN|HAS_KEYWORD|FROM_INSTITUTION|FROM_COUNTRY|HAS_DROPPED_TERM]-()
    }
  RETURN id(n)
} AS entities
