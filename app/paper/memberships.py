"""A paper's topics, why it is there, and pinning it to another."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup, escape

from ...core.plurals import count
from ...jobs.runs.topics import pin_paper, unpin_paper
from ..corrections import outcome
from ..data.papers import coupled_topics, paper_rows, read_neighbours
from ..data.rows import Membership, Paper
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import NOTHING, chips, heading, link, note, show, table, tag
from ..widgets.pieces import (
    colour_of,
    name_of,
    paper_list,
    score,
    topic_link,
    topic_option,
    topic_shares,
)

HOW = {
    "clustering": "The bar shows how well it fits.",
    "assignment": "It was assigned after the run was made. The bar shows the score.",
    "user": "It is pinned here. The bar shows how well it fits.",
}


def draw(workspace: WorkspaceView, paper: Paper, phrases: list[str]) -> None:
    if not paper["memberships"]:
        step = urls.to("add", tab="upload") if workspace.has_run else urls.to("")
        show(heading("No topic yet"), link(step, "Give the new papers a topic"))
    else:
        show(_memberships(workspace, paper["memberships"]), _why(workspace, paper, phrases))
    if workspace.has_run:
        _pin(workspace, paper)


def pattern(phrases: Sequence[str]) -> str:
    """Matches any of the phrases, in the singular or plural, the longest first."""
    forms = (
        r"\W+".join(re.escape(word.removesuffix("s")) + "s?" for word in re.findall(r"\w+", phrase))
        for phrase in sorted(phrases, key=len, reverse=True)
    )
    # Scripts without spaces have no word boundaries.
    return rf"(?<![a-z])(?:{'|'.join(filter(None, forms)) or '(?!)'})(?![a-z])"


def phrases_in(workspace: WorkspaceView, paper: Paper) -> list[str]:
    """The terms that an assignment gave as evidence, or its topic's phrases that the text has."""
    if not paper["memberships"]:
        return []
    best = paper["memberships"][0]
    if best["via"] == "assignment":
        return best.get("terms", [])
    part = best["subcluster"]
    terms = workspace.topics[best["topic"]]["terms"] + (part["terms"] if part else [])
    text = " | ".join([paper["title"] or "", paper["abstract"] or "", *(paper["keywords"] or [])])
    return [t for t in dict.fromkeys(terms) if re.search(pattern([t]), text, re.IGNORECASE)]


def evidence(workspace: WorkspaceView, terms: Sequence[str], neighbours: Sequence[str]) -> Markup:
    """What an assignment went by."""
    papers = paper_rows(workspace, tuple(neighbours))
    return _section("Words that spoke for it", terms and chips(terms)) + _section(
        "Linked papers that did", papers and paper_list(workspace, papers)
    )


def _memberships(workspace: WorkspaceView, memberships: list[Membership]) -> Markup:
    best = memberships[0]
    others = [(m["topic"], m["score"]) for m in memberships[1:]]
    if not others and "runner_up" in best and "runner_up_score" in best:
        others = [(best["runner_up"], best["runner_up_score"])]
    first = tag("span", "big", topic_link(workspace, best["topic"]))
    if part := best["subcluster"]:
        href = urls.to("topic", topic=best["topic"], sub=part["index"])
        first += tag("div", "byline", "Subtopic: ", link(href, part["name"]))
    rows = [(first, score(best["score"], colour_of(workspace, best["topic"])))] + [
        (
            tag("span", "before", "Also near") + topic_link(workspace, topic),
            score(value, colour_of(workspace, topic)),
        )
        for topic, value in others
    ]
    poor = " It fits poorly: it may belong to a new theme." if best.get("poor_fit") else ""
    return heading("Topic", HOW[best["via"]] + poor) + table([("", ""), ("", "tight")], rows)


def _why(workspace: WorkspaceView, paper: Paper, phrases: list[str]) -> Markup:
    best = paper["memberships"][0]
    sides = read_neighbours(workspace, paper["id"]).values()
    topic_of = {other["id"]: other["topic"] for side in sides for other in side}
    linked = Counter(topic for topic in topic_of.values() if topic is not None)
    if best["via"] == "assignment":
        words = evidence(workspace, phrases, best.get("neighbours", []))
    else:
        words = _section("The topic's phrases in its text", phrases and chips(phrases))
    reasons = (
        words
        + _votes(workspace, "Papers that it cites or is cited by", linked, best["topic"])
        + _votes(
            workspace,
            "A sample of papers that share its references",
            coupled_topics(workspace, paper["id"]),
            best["topic"],
        )
    )
    fallback = "It has no citations here and none of the topic's phrases: its other words decided."
    return tag("div", "part", heading("Why it is here"), reasons or tag("p", "hint", fallback))


def _votes(workspace: WorkspaceView, subject: str, papers: Counter[int], topic: int) -> Markup:
    if not papers:
        return NOTHING
    share = f"In this topic: {papers[topic]:,} of {count(papers.total(), 'paper')}."
    return _section(subject, tag("p", "hint", share) + topic_shares(workspace, papers, limit=3))


def _section(subject: str, body: object) -> Markup:
    return tag("h3", "", subject) + escape(body) if body else NOTHING


def _pin(workspace: WorkspaceView, paper: Paper) -> None:
    with st.form(f"pin-{paper['id']}", border=False):
        pinned = paper["pinned"]
        explanation = (
            f"It is pinned to “{name_of(workspace, pinned)}”. Unpin lets the run decide again."
            if pinned
            else "A pin moves it now, and holds in later runs."
        )
        show(heading("Pin it to a topic", explanation))
        with st.container(horizontal=True):
            topic = st.selectbox(
                "Topic to pin it to",
                list(workspace.topics),
                index=None,
                format_func=lambda topic: topic_option(workspace, topic),
                placeholder="Choose a topic",
                label_visibility="collapsed",
            )
            pin = st.form_submit_button("Pin", icon=":material/keep:")
            unpin = pinned and st.form_submit_button("Unpin")
        if pin and topic is None:
            note("Choose the topic first.", kind="bad")
        elif pin and topic is not None:
            outcome.make(workspace, partial(pin_paper, workspace.graph, paper["id"], topic))
        elif unpin:
            outcome.make(workspace, partial(unpin_paper, workspace.graph, paper["id"]))
