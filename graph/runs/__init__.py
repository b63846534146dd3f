"""Reading and writing runs, with their clusters, memberships and topics."""
