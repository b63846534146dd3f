"""How runs meet the papers' known labels: scores, a confusion matrix and the dendrogram."""

from collections import Counter

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup

from ...clustering.linkage.folding import STRAY_SHARE
from ...core.plurals import count
from ...graph.runs.rows import Cluster, Run
from ...jobs.runs.settings import SCORES
from ..charts.common import INK, figure, literal, plot
from ..charts.dendrogram import tree
from ..data.runs import Branch, read_branches, read_label_counts, read_scores, topics_of_run
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import dotted, link, muted, show, table, tag
from ..widgets.pieces import ACCENT, score, topic_link
from .form import describe

MATRIX_LABELS = 80


def scores(workspace: WorkspaceView, runs: list[Run]) -> None:
    """The latest run of each method and size."""
    latest = {(describe(r), r["clusters"]): r for r in reversed(runs)}
    with st.spinner("Scoring the runs..."):
        found = {run["id"]: read_scores(workspace, run["id"]) for run in latest.values()}
    best_first = sorted(latest.values(), key=lambda run: -found[run["id"]].get("f_score", 0))
    columns = [("Method", ""), ("Topics", "number"), ("", "")] + [(s, "") for s in SCORES.values()]
    rows = [
        (
            describe(run),
            run["clusters"],
            link(urls.here(run=run["id"], tab="confusion"), f"Run {run['id']}"),
            *(score(found[run["id"]].get(key)) for key in SCORES),
        )
        for run in best_first
    ]
    explanation = (
        "How well the topics match the labels that the papers have now, where 1 is a perfect "
        "match. Only the Labels method sees them. Compare runs with the same number of topics."
    )
    show(tag("p", "hint", explanation), table(columns, rows))


def confusion(workspace: WorkspaceView, run: Run) -> None:
    counts, topics = read_label_counts(workspace, run["id"]), topics_of_run(workspace, run["id"])
    totals = sum(counts.values(), Counter())
    if not totals:
        return show(tag("p", "hint", "None of this run's papers has a label any more."))
    labels = [label for label, _ in totals.most_common(MATRIX_LABELS)]
    papers = np.array([[counts[topic][label] for label in labels] for topic in counts])
    order = np.lexsort([-papers.max(axis=1), papers.argmax(axis=1)])
    names = np.array([topics[topic]["name"] for topic in counts])[order].tolist()
    cut = (
        f" The {len(labels)} largest of {len(totals):,} labels."
        if len(totals) > len(labels)
        else ""
    )
    explanation = "Papers by topic (rows) and label (columns). Darker is more of the topic."
    show(tag("p", "hint", explanation, cut))
    plot(_matrix_chart(papers[order], names, labels), "Confusion matrix")


def dendrogram(workspace: WorkspaceView, run: Run) -> None:
    topics = topics_of_run(workspace, run["id"])
    if found := read_branches(workspace, run["id"]):
        merges, branches = found
        explanation = f"The papers' dendrogram, folded into {len(branches)} branches."
        if strays := run["papers"] - sum(branch.papers for branch in branches):
            explanation += (
                f" Not shown: {strays:,} of {count(run['papers'], 'paper')}, which join the tree "
                f"in groups of under {STRAY_SHARE:.0%} or were placed later."
            )
    else:
        counts = read_label_counts(workspace, run["id"]) if workspace.has_labels else {}
        merges = np.reshape(run["tree"], (-1, 4))
        branches = [Branch(t, c["size"], counts.get(t, Counter())) for t, c in topics.items()]
        explanation = "How the topics join. The thesis methods also keep a dendrogram of papers."
    leaves = [_leaf(workspace, b, topics.get(b.topic)) if b.papers else None for b in branches]
    show(tag("p", "hint", explanation), tree(merges, leaves))


def _leaf(workspace: WorkspaceView, branch: Branch, cluster: Cluster | None) -> Markup:
    """The topic has the name that it had in that run."""
    label = [f"{n / branch.labels.total():.0%} {name}" for name, n in branch.labels.most_common(1)]
    name = topic_link(workspace, branch.topic, cluster["name"] if cluster else None)
    return dotted([name, *map(muted, [count(branch.papers, "paper"), *label])])


def _matrix_chart(papers: np.ndarray, topics: list[str], labels: list[str]) -> go.Figure:
    small = len(labels) <= 24
    # Names may repeat once they are cut, so the axes hold numbers.
    rows, columns = [literal(t, 44) for t in topics], [_tail(label) for label in labels]
    cells = go.Heatmap(
        z=papers / np.maximum(papers.sum(axis=1, keepdims=True), 1),
        text=[[f"{n:,}" if n else "" for n in row] for row in papers.tolist()],
        texttemplate="%{text}" if small else None,
        colorscale=[[0, "#FAF9F6"], [1, ACCENT]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=1,
        ygap=1,
        hovertemplate="%{y}<br>%{x}<br>%{text} (%{z:.0%} of the topic)<extra></extra>",
    )
    axis = {
        "showgrid": False,
        "ticks": "",
        "ticklabelstandoff": 6,
        "tickfont": {"color": INK, "size": 13 if small else 11},
    }
    chart = figure([cells], (34 if small else 15) * len(rows) + (70 if len(labels) < 9 else 190))
    chart.update_xaxes(axis, tickvals=list(range(len(columns))), ticktext=columns, side="top")
    return chart.update_yaxes(
        axis, tickvals=list(range(len(rows))), ticktext=rows, autorange="reversed"
    )


def _tail(label: str) -> str:
    """Labels that are paths differ at their ends."""
    return literal(label if len(label) <= 28 else f"…{label[-27:]}")
