"""Topic: what it is about, who writes it, what it builds on, and every paper in it."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from ...clustering.consensus.steadiness import in_words
from ...core.plurals import count
from ...graph.runs.rows import Cluster
from ...jobs.runs.topics import NAME_LENGTH, rename_topic
from ..add import openalex
from ..charts import paper_map
from ..charts.common import plot
from ..charts.map_labels import Label
from ..charts.timeline import footnote, timeline_chart
from ..corrections import outcome, topic_controls
from ..data.map import read_points
from ..data.rows import Subcluster
from ..data.topics import read_subclusters
from ..data.view import WorkspaceView
from ..overview import linking_citations
from ..overview.trends import trend
from ..widgets import downloads, first_steps, urls
from ..widgets.markup import (
    NOTHING,
    bar,
    card,
    chips,
    heading,
    link,
    note,
    show,
    table,
    tag,
    title,
)
from ..widgets.pieces import dot, other_phrases, topic_link, topic_option
from . import lists, members

MAP_HEIGHT = 350
BACKGROUND_PAPERS = 1500
FAINT = "#DEDBD2"


def draw(workspace: WorkspaceView) -> None:
    if not workspace.has_run:
        return first_steps.draw(workspace)
    topic = urls.choice("topic", list(workspace.topics))
    if urls.text("topic") not in ("", str(topic)):
        note(
            f"There is no topic {urls.text('topic')} with papers now. This is the largest. ",
            link(urls.to("runs", tab="changes"), "See what changed"),
        )
    cluster = workspace.topics[topic]
    if (other := urls.number("link")) in workspace.topics and other != topic:
        return linking_citations.draw(workspace, topic, other)
    _header(workspace, cluster)
    subclusters = read_subclusters(workspace, cluster["id"])
    left, right = st.columns([7, 5])
    with left, card("topic-map", height="stretch"):
        _map(workspace, cluster, subclusters)
    with right, card("topic-parts", height="stretch"):
        _parts(workspace, cluster, subclusters)
    lists.draw(workspace, cluster)
    with card("members"):
        members.draw(workspace, cluster, subclusters)
    openalex.draw_for_topic(workspace, topic)


def _header(workspace: WorkspaceView, cluster: Cluster) -> None:
    left, right = st.columns(2)
    with left:
        title(
            dot(cluster["colour"]) + cluster["name"],
            cluster["name"] != (number := f"Topic {cluster['topic']}") and number,
            link("#members", count(cluster["size"], "paper")),
            f"{cluster['size'] / max(workspace.run['papers'], 1):.1%} of the field",
            _growth(workspace, cluster),
            link(urls.to("field", tab="topics", topic=cluster["topic"]), "Reading list"),
        )
    with right, st.container(horizontal=True):
        st.selectbox(
            "Topic",
            list(workspace.topics),
            format_func=lambda topic: topic_option(workspace, topic),
            label_visibility="collapsed",
            **urls.bound("topic", cluster["topic"], resets=["sub", "find", "page"]),
        )
        with st.popover("Rename", icon=":material/edit:", key=f"rename-{cluster['name']}"):
            _rename(workspace, cluster)
        topic_controls.draw(workspace, cluster["topic"])
        downloads.export_menu(workspace, cluster["topic"])
    if about := _steadiness(workspace, cluster) + (
        chips(cluster["terms"]) if cluster["terms"] else ""
    ):
        show(about)


def _steadiness(workspace: WorkspaceView, cluster: Cluster) -> Markup:
    if (steadiness := cluster.get("steadiness")) is None:
        return NOTHING
    agreement = f"repeated groupings of the papers agree on it by {steadiness:.0%}"
    sentence = Markup("A {} topic: {}.").format(tag("b", "", in_words(steadiness)), agreement)
    if (other := cluster.get("blurs_into")) in workspace.topics:
        sentence += " It blurs into " + topic_link(workspace, other)
    return tag("p", "hint", sentence)


def _growth(workspace: WorkspaceView, cluster: Cluster) -> Markup | None:
    if not workspace.years:
        return None
    since, ratios = workspace.growth
    ratio = ratios.get(cluster["topic"])
    return None if ratio is None else trend(ratio) + f" in share since {since}"


def _rename(workspace: WorkspaceView, cluster: Cluster) -> None:
    with st.form(f"name-{cluster['topic']}", border=False, width=340):
        name = st.text_input("Name", str(cluster["name"]), max_chars=NAME_LENGTH)
        show(tag("p", "hint", "It outlasts every run. Empty brings back the automatic name."))
        if st.form_submit_button("Save the name", type="primary"):
            outcome.make(workspace, lambda: rename_topic(workspace.graph, cluster["topic"], name))


def _map(workspace: WorkspaceView, cluster: Cluster, subclusters: list[Subcluster]) -> None:
    """The topic's papers in its colour, over a thinned grey of the rest."""
    everything = read_points(workspace)
    if not everything:
        return
    own = everything.clusters == cluster["index"]
    if (part := urls.number("sub")) is not None and (everything.subclusters[own] == part).any():
        lit = own & (everything.subclusters == part)
    else:
        lit = own
    rest = np.flatnonzero(~lit)
    rest = rest[:: max(1, len(rest) // BACKGROUND_PAPERS)]
    shown = np.concatenate([rest, np.flatnonzero(lit)])
    points = everything.where(shown)
    frame = _bulk(everything.positions[own]) if own.any() else None
    labels = [
        Label(
            s["name"],
            _subtopic_url(s),
            cluster["colour"],
            own[shown] & (points.subclusters == s["index"]),
        )
        for s in subclusters
    ]
    marker = paper_map.by_colour(lit[shown], [FAINT, cluster["colour"]])
    marker |= {"size": 6.5 if own.sum() > 200 else 9, "opacity": 0.7}
    sampled = own.sum() < cluster["size"]
    show(heading("On the map", f"A random sample of {own.sum():,} papers." if sampled else ""))
    chart = paper_map.map_chart(
        points, marker, labels, (paper_map.SIDE_WIDTH, MAP_HEIGHT), frame=frame
    )
    paper_map.draw_map(chart)


def _bulk(positions: np.ndarray) -> np.ndarray:
    """Corners around all but the far strays, which would zoom the chart out to the whole field."""
    low, high = np.percentile(positions, [5, 95], axis=0)
    slack = (high - low) / 2
    return np.clip([low - slack, high + slack], positions.min(axis=0), positions.max(axis=0))


def _parts(workspace: WorkspaceView, cluster: Cluster, subclusters: list[Subcluster]) -> None:
    if subclusters:
        largest = subclusters[0]["size"] or 1
        rows = [
            (
                link(_subtopic_url(s) + "#members", s["name"], style="paper") + other_phrases(s),
                bar(s["size"] / largest, cluster["colour"]),
                f"{s['size']:,}",
            )
            for s in subclusters
        ]
        parts = table([("", "fill"), ("", "meter"), ("", "number")], rows)
        room = "short" if workspace.years and cluster["years"] else "medium"
        show(heading(count(len(rows), "subtopic")), tag("div", f"scroll {room}", parts))
    if workspace.years and cluster["years"]:
        show(heading("Papers a year", footnote(workspace, [cluster])))
        height = 150 if subclusters else MAP_HEIGHT
        plot(timeline_chart(workspace, [cluster], height), "Papers a year")
    elif not subclusters:
        show(heading("Subtopics", "This topic is too small to divide."))


def _subtopic_url(subcluster: Subcluster) -> str:
    return urls.here(sub=subcluster["index"], page=None)
