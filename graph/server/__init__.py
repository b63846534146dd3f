"""A workspace's own Neo4j: downloading, starting, stopping and backing it up."""
