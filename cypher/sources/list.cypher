// Other people's nodes may have the label too, but not this property.
MATCH (s:Source) WHERE s.newest_pages IS NOT NULL
RETURN s {.id, .path, .content, .size, .options, .pages, .newest_pages, .records, .skipped,
          .reader, .loaded, .earlier_places} AS source
ORDER BY coalesce(s.loaded, ''), s.path
