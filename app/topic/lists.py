"""A topic's short lists, all from what the run stored about its cluster."""

from itertools import zip_longest

import streamlit as st
from markupsafe import Markup

from ...graph.runs.rows import Cluster
from ..data.map import read_flows
from ..data.papers import paper_rows
from ..data.rows import ListedPaper, TopicEvent
from ..data.topics import read_history
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import card, heading, link, show, table, tag
from ..widgets.pieces import author_link, paper_cell, topic_link

NEIGHBOURS = 12
TEXT_AND_NUMBER = [("", ""), ("", "number")]


def draw(workspace: WorkspaceView, cluster: Cluster) -> None:
    lists = {
        ("Central papers", "The most typical: read these first."): _central,
        ("Most cited", "By the papers in this workspace."): _most_cited,
        ("Neighbouring topics", "Open a number to see the citations behind it."): _neighbours,
        ("Shared references", "Works outside the corpus, by citing papers."): _references,
        ("Authors", "By papers in this topic."): _authors,
        ("History", ""): _history,
    }
    panels = [(head, body) for head, make in lists.items() if (body := make(workspace, cluster))]
    while panels:
        width = 2 if len(panels) in (2, 4, 5) else min(len(panels), 3)
        row, panels = panels[:width], panels[width:]
        for column, (head, body) in zip(st.columns(width), row, strict=True):
            with column, card(head[0], height="stretch"):
                show(heading(*head), tag("div", "scroll medium", body))


def event_text(workspace: WorkspaceView, event: TopicEvent) -> Markup:
    sources = Markup(" and ").join(topic_link(workspace, topic) for topic in event["sources"])
    return (
        topic_link(workspace, event["topic"])
        + " "
        + {
            "new": Markup("is new"),
            "split": "split off from " + sources,
            "merged": "merged from " + sources,
            "returned": Markup("came back"),
            "ended": Markup("ended"),
        }[event["change"]]
    )


def _central(workspace: WorkspaceView, cluster: Cluster) -> Markup | None:
    papers = _members(workspace, cluster, cluster["central_papers"])
    return table([("", "")], [[paper_cell(p)] for p in papers]) if papers else None


def _most_cited(workspace: WorkspaceView, cluster: Cluster) -> Markup | None:
    papers = sorted(
        _members(workspace, cluster, cluster["cited_papers"]), key=lambda p: -p["cited"]
    )
    rows = [(paper_cell(paper), f"{paper['cited']:,}") for paper in papers]
    return table(TEXT_AND_NUMBER, rows) if rows else None


def _members(workspace: WorkspaceView, cluster: Cluster, stored: list[str]) -> list[ListedPaper]:
    """Those of the stored papers that have not been pinned elsewhere since."""
    papers = paper_rows(workspace, tuple(stored))
    return [paper for paper in papers if paper["topic"] == cluster["topic"]]


def _neighbours(workspace: WorkspaceView, cluster: Cluster) -> Markup | None:
    flows, topic = read_flows(workspace), cluster["topic"]

    def citations(other: int, way: str) -> Markup | str:
        number = flows[topic, other] if way == "out" else flows[other, topic]
        href = urls.to("topic", topic=topic, link=other, way=way)
        return link(href, f"{number:,}") if number else "0"

    strength = {other: flows[topic, other] + flows[other, topic] for other in workspace.topics}
    closest = sorted(filter(strength.get, strength), key=lambda other: -strength[other])
    rows = [
        (topic_link(workspace, other), citations(other, "out"), citations(other, "in"))
        for other in closest[:NEIGHBOURS]
    ]
    columns = [("Topic", ""), ("Citations to", "number"), ("From", "number")]
    return table(columns, rows) if rows else None


def _references(_: WorkspaceView, cluster: Cluster) -> Markup | None:
    rows = list(zip(cluster["shared_references"], cluster["shared_counts"], strict=True))
    return table(TEXT_AND_NUMBER, [(text, f"{n:,}") for text, n in rows]) if rows else None


def _authors(_: WorkspaceView, cluster: Cluster) -> Markup | None:
    keys = cluster.get("author_keys") or []  # A run of version 0.1 has only names.
    authors = zip_longest(cluster["authors"], keys, cluster["author_counts"])
    rows = [(author_link(name, key, "paper"), f"{papers:,}") for name, key, papers in authors]
    return table(TEXT_AND_NUMBER, rows) if rows else None


def _history(workspace: WorkspaceView, cluster: Cluster) -> Markup | None:
    events = read_history(workspace, cluster["topic"], None)
    rows = [(f"Run {event['run']}", event_text(workspace, event)) for event in reversed(events)]
    return table([("", "tight"), ("", "")], rows) if len(rows) > 1 else None
