MATCH (p:Paper) WHERE p.digest IN $digests
RETURN collect(p.id) AS ids, collect(id(p)) AS numbers, collect(p.digest) AS digests,
  collect(coalesce(p.link_digest, 0)) AS link_digests,
  collect(CASE WHEN p.aliases IS NOT NULL THEN [p.id, p.aliases] END) AS aliases
