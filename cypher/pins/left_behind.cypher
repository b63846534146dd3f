// Format 1 left a paper where it had been pinned, after the pin was gone.
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(:Membership {via: 'user'}) WHERE NOT (p)-[:PINNED_TO]->()
RETURN collect(DISTINCT p.id) AS ids
