"""Seven papers and two runs, small enough to work out every query's answer by hand."""

PAPERS = {
    "a": (2018, ["Ada", "Bo"], "Hive"),
    "b": (2019, ["Ada"], "Hive"),
    "c": (2021, ["Cy"], "Comb"),
    "d": (2020, ["Bo"], "Orbit"),
    "e": (2021, ["Ada", "Di"], None),
    "f": (None, None, None),
    "g": (2022, None, None),
}
CITATIONS = ["ba", "ca", "cb", "cd", "ed", "ea", "da"]
# paper, cluster, rank, score
MEMBERSHIPS = [
    *[(paper, "1:0", 1, 0.5) for paper in "ab"],
    *[(paper, "1:1", 1, 0.5) for paper in "cde"],
    ("a", "2:0", 1, 0.8),
    ("b", "2:0", 1, 0.9),
    ("c", "2:0", 1, 0.5),
    ("c", "2:1", 2, 0.25),
    ("d", "2:1", 1, 0.7),
    ("e", "2:1", 1, 0.6),
    ("f", "2:1", 1, 0.1),
]
RUNS = """
CREATE (r1:Run {id: 1}), (r2:Run:Current {id: 2, previous: 1, method: 'auto', papers: 6}),
  (t1:Topic {number: 1}), (t2:Topic {number: 2}),
  (r1)<-[:IN_RUN]-(old1:Cluster {id: '1:0', run: 1, topic: 1, size: 2, change: 'new'}),
  (r1)<-[:IN_RUN]-(old2:Cluster {id: '1:1', run: 1, topic: 2, size: 3, change: 'new'}),
  (r2)<-[:IN_RUN]-(bees:Cluster:Current {id: '2:0', run: 2, topic: 1, name: 'bees', size: 3,
    change: 'continued', terms: ['bee'], years: [2018, 2019, 2021], year_counts: [1, 1, 1]}),
  (r2)<-[:IN_RUN]-(stars:Cluster:Current {id: '2:1', run: 2, topic: 2, name: 'stars', size: 3,
    change: 'continued', terms: ['star'], years: [2020, 2021], year_counts: [1, 1]}),
  (old1)-[:OF_TOPIC]->(t1)<-[:OF_TOPIC]-(bees), (old2)-[:OF_TOPIC]->(t2)<-[:OF_TOPIC]-(stars),
  (bees)-[:CONTINUES {shared: 2}]->(old1), (bees)-[:CONTINUES {shared: 1}]->(old2),
  (stars)-[:CONTINUES {shared: 2}]->(old2),
  (bees)-[:CITES_CLUSTER {citations: 1}]->(stars), (stars)-[:CITES_CLUSTER {citations: 2}]->(bees),
  (:Subcluster {id: '2:0', name: 'wax', size: 2})-[:PART_OF]->(bees),
  (:Subcluster {id: '1:0', name: 'old wax', size: 2})-[:PART_OF]->(old1),
  (:Reference {key: 'x', text: 'Book X', year: 1990}), (:Reference {key: 'y', text: 'Book Y'})
"""


def create_known_graph(cypher):
    cypher(RUNS)
    cypher(
        "UNWIND keys($papers) AS id CREATE (:Paper {id: id, title: toUpper(id), digest: 1,"
        " year: $papers[id][0], authors: $papers[id][1], venue: $papers[id][2]})",
        papers=PAPERS,
    )
    cypher(
        "UNWIND $rows AS row MATCH (p:Paper {id: row[0]}), (q:Paper {id: row[1]})"
        " CREATE (p)-[:CITES]->(q)",
        rows=[list(pair) for pair in CITATIONS],
    )
    cypher(
        "UNWIND $rows AS row MATCH (p:Paper {id: row[0]}), (r:Reference {key: row[1]})"
        " CREATE (p)-[:REFERS_TO]->(r)",
        rows=[list(pair) for pair in ["bx", "cx", "dy"]],
    )
    cypher(
        "UNWIND $rows AS row MATCH (p:Paper {id: row[0]}), (c:Cluster {id: row[1]})"
        " CREATE (p)-[:HAS_MEMBERSHIP]->"
        "(:Membership {rank: row[2], score: row[3], via: 'clustering'})-[:IN_CLUSTER]->(c)",
        rows=MEMBERSHIPS,
    )
    cypher(
        "MATCH (:Paper {id: 'f'})-->(m:Membership), (g:Paper {id: 'g'})"
        " SET m:PoorFit, m.via = 'assignment', m.runner_up = 1, g:Unassigned"
    )
