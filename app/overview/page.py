"""Overview: the map, the topics, how they grow and how they relate."""

import streamlit as st

from ...core.plurals import count
from ..background import job_panel
from ..data.view import WorkspaceView
from ..widgets import downloads, first_steps, urls
from ..widgets.markup import (
    bar,
    card,
    heading,
    link,
    moment,
    note,
    show,
    table,
    tag,
    title,
)
from ..widgets.pieces import other_phrases, topic_link
from . import map_panel, selection, trends


def draw(workspace: WorkspaceView) -> None:
    if not workspace.has_run:
        return first_steps.draw(workspace)
    _header(workspace)
    job_panel.draw(workspace, reports=False)
    selected = selection.in_url(workspace)
    left, right = st.columns([13, 6])
    with left, card("map", height="stretch", gap="xsmall"):
        map_panel.draw(workspace, selected)
    with right, card("topics", height="stretch"):
        if selected:
            selection.draw(workspace, selected)
        else:
            _topics(workspace)
    trends.draw(workspace)


def _header(workspace: WorkspaceView) -> None:
    run, counts, years = workspace.run, workspace.counts, workspace.papers_a_year
    with st.container(horizontal=True):
        title(
            f"{count(run['papers'], 'paper')} in {count(len(workspace.topics), 'topic')}",
            workspace.unplaced
            and link(urls.to("add", tab="poor"), f"{workspace.unplaced:,} more fit nowhere"),
            counts["excluded"] and link(urls.to("edits"), f"{counts['excluded']:,} more excluded"),
            counts["citations"] and count(counts["citations"], "citation"),
            len(years) > 1 and f"{min(years)} to {max(years)}",
            link(urls.to("runs"), f"Run {run['id']}") + f", {moment(run['created'])}",
        )
        downloads.export_menu(workspace)
    if waiting := workspace.waiting:
        note(
            f"{count(waiting, 'more paper')} {'has' if waiting == 1 else 'have'} no topic yet. ",
            link(urls.to("add", tab="upload"), "Assign to the topics"),
        )
    if offered := workspace.exclusion_offers:
        note(
            f"{count(offered, 'new paper')} {'is' if offered == 1 else 'are'} like those that you "
            "excluded. ",
            link(urls.to("edits"), "Exclude or keep them"),
        )
    if not workspace.has_text:
        named = (
            "are named after their commonest known class"
            if workspace.has_labels
            else "have numbers for names"
        )
        note(f"These papers come with no readable text, so their topics {named}.")


def _topics(workspace: WorkspaceView) -> None:
    largest = max(cluster["size"] for cluster in workspace.clusters) or 1
    rows = [
        (
            topic_link(workspace, topic) + other_phrases(c),
            bar(c["size"] / largest, c["colour"]),
            f"{c['size']:,}",
        )
        for topic, c in workspace.topics.items()
    ]
    columns = [("", "fill"), ("", "meter small"), ("", "number")]
    show(heading("Topics by size"), tag("div", "scroll tall", table(columns, rows)))
