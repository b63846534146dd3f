CREATE CONSTRAINT empty_subcluster_id IF NOT EXISTS FOR (n:EmptySubcluster) REQUIRE n.id IS UNIQUE
