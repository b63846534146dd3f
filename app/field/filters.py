"""The row of filters. The URL holds their values, under the names that the commands use."""

import streamlit as st

from ...analysis.field import largest, papers_per_column
from ...core.filters import Filters, given
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.pieces import topic_option
from .data import read_literature

RESETS = ("page", "node")


def in_url() -> Filters:
    texts = {
        name: urls.text(name).strip() or None for name in ("years", "type", "venue", "country")
    }
    return given(Filters(topic=urls.number("topic"), **texts))


def draw(workspace: WorkspaceView) -> None:
    """Only those that the corpus has data for, or that the URL sets."""
    literature = read_literature(workspace)
    papers, countries = literature.papers, literature.links("country")
    by_size = largest(papers_per_column(countries.matrix), None)
    years = papers.a_year()
    with st.container(horizontal=True, key="field-filters"):
        _menu(
            "topic", "All topics", {str(t): topic_option(workspace, t) for t in literature.topics}
        )
        if len(years) > 1 or urls.text("years"):
            _box("years", f"Years: {min(years)}-{max(years)}" if years else "Years")
        _menu(
            "type",
            "All types",
            {name: name.capitalize() for name in sorted({*papers.types} - {""})},
        )
        if literature.links("venue").keys or urls.text("venue"):
            _box("venue", "Venue, or part of its name")
        names = {countries.keys[at].upper(): countries.names[at] for at in by_size}
        _menu("country", "All countries", names)


def _menu(name: str, everything: str, labels: dict[str, str]) -> None:
    chosen = urls.text(name)
    if len(labels) > 1 or chosen:
        st.selectbox(
            name.capitalize(),
            list(dict.fromkeys(["", *labels, chosen])),
            format_func=lambda value: labels.get(value, value) or everything,
            label_visibility="collapsed",
            **urls.bound(name, chosen, resets=RESETS),
        )


def _box(name: str, placeholder: str) -> None:
    st.text_input(
        name.capitalize(),
        placeholder=placeholder,
        label_visibility="collapsed",
        **urls.bound(name, urls.text(name), resets=RESETS),
    )
