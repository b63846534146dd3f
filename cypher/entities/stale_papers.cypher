// The loaded papers that are new, or have changed since their links to entities were made.
MATCH (p:Paper) WHERE p.digest <> coalesce(p.entity_digest, 0)
RETURN collect(id(p)) AS nodes
