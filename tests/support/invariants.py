"""What must hold of any database, whatever was interrupted."""

BROKEN = {
    "two current runs": "MATCH (r:Run:Current) WITH count(r) AS n WHERE n > 1 RETURN n",
    "a current cluster of another run": """
        MATCH (c:Cluster)-[:IN_RUN]->(r) WHERE (c:Current) <> (r:Current) RETURN c.id""",
    "a cluster without a topic": """
        MATCH (c:Cluster)-[:IN_RUN]->(:Run) WHERE NOT (c)-[:OF_TOPIC]->({number: c.topic})
        RETURN c.id""",
    "a wrong size": """
        MATCH (c:Cluster)-[:IN_RUN]->(:Run)
        WHERE c.size <> COUNT { (c)<-[:IN_CLUSTER]-({rank: 1})<-[:HAS_MEMBERSHIP]-(:Paper) }
        RETURN c.id""",
    "a wrong subcluster size": """
        MATCH (s:Subcluster)-[:PART_OF]->()-[:IN_RUN]->(:Run)
        WHERE s.size <> COUNT { (s)<-[:IN_SUBCLUSTER]-({rank: 1}) } RETURN s.id""",
    "a wrong timeline": """
        MATCH (c:Cluster)-[:IN_RUN]->(:Run)
        WHERE reduce(n = 0, papers IN c.year_counts | n + papers) <> COUNT {
          MATCH (c)<-[:IN_CLUSTER]-({rank: 1})<-[:HAS_MEMBERSHIP]-(p) WHERE p.year IS NOT NULL }
        RETURN c.id""",
    "a wrong total": """
        MATCH (r:Run)<-[:IN_RUN]-(c) WITH r, sum(c.size) AS papers, count(c) AS clusters
        WHERE r.papers <> papers OR r.clusters <> clusters RETURN r.id""",
    "a paper placed twice, or lost": """
        MATCH (p:Paper)
        WITH p, COUNT { (p)-[:HAS_MEMBERSHIP]->({rank: 1})-[:IN_CLUSTER]->(:Current) } AS places
        WHERE places > 1 OR (places = 0 AND NOT (p:Unassigned OR p:Excluded)) RETURN p.id""",
    "a loose membership": """
        MATCH (m:Membership) WHERE NOT ()-[:HAS_MEMBERSHIP]->(m)-[:IN_CLUSTER]->() RETURN m.rank""",
    "a repeated citation": """
        MATCH (a)-[:CITES]->(b) WITH a, b, count(*) AS n WHERE n > 1 OR a = b RETURN a.id""",
}
PLACES = """
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN p.id AS paper, c.topic AS topic
"""


def faults(graph):
    with graph.session() as session:
        return [name for name, query in BROKEN.items() if session.run(query).values()]


def places(graph):
    """Each paper's topic in the current run."""
    with graph.session() as session:
        return dict(session.run(PLACES).values())
