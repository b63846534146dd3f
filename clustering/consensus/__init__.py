"""Many rough partitions, and the one that they agree on."""
