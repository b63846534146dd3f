"""What the current run shows, beside a plain recount of it from the papers."""

from collections import Counter

from citeloom.graph.runs.reading import current_run, read_clusters
from citeloom.graph.runs.summaries import LISTED, read_flows, with_true_lists
from citeloom.jobs.query import query

PAPERS = """
MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m:Membership {rank: 1})-[:IN_CLUSTER]->(c:Cluster:Current)
RETURN p.id AS id, c.topic AS topic, m.score AS score, p.year AS year,
       [(p)-[:CITES]->(other) | other.id] AS cites, COUNT { (p)<-[:CITES]-() } AS cited,
       [(p)-[:REFERS_TO]->(r) | [r.key, coalesce(r.text, r.title, r.key)]] AS references,
       [(p)<-[:WROTE]-(a) | [a.match_key, a.name]] AS authors
"""
STATE = {
    "memberships": """MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m)-[:IN_CLUSTER]->(c)
        RETURN p.id, c.id, m.rank, properties(m), m:OnMap, m:PoorFit,
          [(m)-[:IN_SUBCLUSTER]->(s) | s.id]
        ORDER BY p.id, c.id, m.rank""",
    "clusters": "MATCH (c:Cluster:Current) RETURN properties(c) ORDER BY c.id",
    "subclusters": "MATCH (s)-[:PART_OF]->(c) RETURN c.id, properties(s) ORDER BY s.id",
    "flows": """MATCH (a:Current)-[f:CITES_CLUSTER]->(b)
        RETURN a.id, b.id, f.citations ORDER BY a.id, b.id""",
    "runs": "MATCH (r:Run) RETURN properties(r) ORDER BY r.id",
    "topics": """MATCH (t:Topic) RETURN properties(t), COUNT { (t)-[:HAD_EVENT]->() },
        COLLECT { MATCH (p)-[:PINNED_TO]->(t) RETURN p.id ORDER BY p.id } ORDER BY t.number""",
    "papers": """MATCH (p:Paper)
        RETURN p.id, p:Unassigned, p:Excluded, p.excluded_because ORDER BY p.id""",
    "hidden": """MATCH (n:ShelvedMembership|EmptyCluster|EmptySubcluster|EarlierCluster|TopicEdit)
        RETURN labels(n)[0] AS label, count(*) ORDER BY label""",
}


def whole_state(graph):
    """All that an undo must put back."""
    with graph.session() as session:
        return {name: session.run(text).values() for name, text in STATE.items()}


def assert_summaries_are_true(graph):
    with graph.session() as session:
        papers = session.run(PAPERS).data()
    run = current_run(graph)
    assert bool(run) == bool(papers)
    if not run:
        return
    clusters = read_clusters(graph, run["id"])
    topic_of = {paper["id"]: paper["topic"] for paper in papers}
    assert {c["topic"]: c["size"] for c in clusters} == Counter(topic_of.values())
    assert [c["index"] for c in clusters] == list(range(run["clusters"]))
    assert len(run["tree"]) == 4 * (len(clusters) - 1)
    assert len({c["name"] for c in clusters}) == len(clusters)
    for cluster in clusters:
        counted = _lists([paper for paper in papers if paper["topic"] == cluster["topic"]])
        shown = with_true_lists(graph, cluster)
        assert {name: shown[name] for name in counted} == counted
    pairs = ((p["topic"], topic_of.get(other)) for p in papers for other in p["cites"])
    flows = Counter((a, b) for a, b in pairs if b not in (a, None))
    assert read_flows(graph, run["id"]) == flows
    rows = query(graph, "citation_flow").rows
    assert {(r["citing_topic"], r["cited_topic"]): r["citations"] for r in rows} == flows


def _lists(papers):
    def top(pairs, least=1):
        return sorted((p for p in pairs if p[1] >= least), key=lambda p: (-p[1], p[0]))[:LISTED]

    def shared(name):
        counts = Counter(entry for p in papers for entry in set(map(tuple, p[name])))
        return [(text, n) for (_, text), n in counts.items()]

    years = sorted(Counter(p["year"] for p in papers if p["year"] is not None).items())
    lists = {
        ("cited_papers", "cited_counts"): top((p["id"], p["cited"]) for p in papers),
        ("shared_references", "shared_counts"): top(shared("references"), least=2),
        ("authors", "author_counts"): top(shared("authors")),
        ("years", "year_counts"): years,
    }
    central = top(((p["id"], p["score"]) for p in papers), least=0)
    return {"central_papers": [id_ for id_, _ in central]} | {
        name: [pair[i] for pair in pairs]
        for names, pairs in lists.items()
        for i, name in enumerate(names)
    }
