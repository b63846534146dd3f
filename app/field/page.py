"""Field: the tables, trends and networks of the papers that pass one set of filters."""

from functools import partial

import streamlit as st

from ...analysis import bursts, main_path, overview, profiles, rankings, trends
from ...core.errors import CiteloomError, DatabaseUnavailableError
from ...core.filters import Filters, describe
from ...core.plurals import count
from ...graph.runs.selection import Selection
from ...jobs.export import selection_bytes
from ..charts.common import plot
from ..data.view import WorkspaceView
from ..widgets import downloads, first_steps, urls
from ..widgets.markup import choices, heading, link, note, show, tabs, tag, title
from . import charts, filters, networks
from .data import computed, read_literature, select
from .tables import Maker, Tables, panel

BURSTS = 15
TABS = {
    "summary": "Summary",
    "time": "Over time",
    "topics": "Topics",
    "authors": "Authors",
    "places": "Places",
    "venues": "Venues",
    "keywords": "Keywords",
    "cited": "Most cited",
    "networks": "Networks",
}
# For each of these tabs: its rankings, each with its label and the kind that its names link as.
RANKINGS: dict[str, list[tuple[str, Maker, str]]] = {
    "authors": [
        ("By papers", rankings.authors, "author"),
        ("By fractional count", rankings.fractional, "author"),
    ],
    "places": [
        ("Countries", rankings.countries, "country"),
        ("Corresponding authors", rankings.corresponding, "country"),
        ("Institutions", rankings.institutions, "institution"),
    ],
    "venues": [("Venues", rankings.venues, "venue")],
    "keywords": [
        ("Authors' keywords", rankings.keywords, "keyword"),
        ("Index terms", rankings.index_terms, ""),
    ],
    "cited": [
        ("Papers", rankings.papers, ""),
        ("References", rankings.references, ""),
        ("Main path", main_path.main_path, ""),
    ],
}
FILES = downloads.REPORTS | {"wos.txt": "Web of Science plain text"}


def draw(workspace: WorkspaceView) -> None:
    total = len(read_literature(workspace).papers)
    if not total:
        return first_steps.draw(workspace)
    selection = select(workspace, filters.in_url())
    unfiltered = link(urls.here(**dict.fromkeys(Filters.__annotations__)), "Clear the filters")
    try:
        field = selection.field
    except DatabaseUnavailableError:
        raise
    except CiteloomError as error:
        title("The field")
        filters.draw(workspace)
        return note(f"{error} ", unfiltered)
    with st.container(horizontal=True):
        if selection.filters:
            size = f"{len(field):,} of {count(total, 'paper')}"
            title("The field", size, describe(selection.filters), unfiltered)
        else:
            title("The field", count(total, "paper"))
        _export_menu(selection)
    filters.draw(workspace)
    tables = Tables(workspace, field)
    match tab := tabs("tab", TABS):
        case "summary":
            _summary(tables)
        case "time":
            _time(tables)
        case "topics":
            _topics(tables)
        case "networks":
            networks.draw(workspace, selection)
        case _:
            _rankings(tables, tab)


def _export_menu(selection: Selection) -> None:
    with st.popover("Export", icon=":material/download:"), st.container(gap=None):
        for name, label in FILES.items():
            downloads.button(label, name, partial(selection_bytes, selection, name), "tertiary")


def _summary(tables: Tables) -> None:
    left, right = st.columns([2, 3])
    with left:
        tables.whole("Summary", overview.summary)
    with right:
        with panel("years", "Papers a year"):
            years = computed(trends.years, tables.field, None)
            show(heading(years.title, charts.strays(tables.field.papers.a_year()) + years.note))
            plot(charts.years_chart(years, 260), years.title)
            tables.downloads(trends.years, years)
        flow, types = st.columns(2)
        with flow:
            tables.whole("From records to papers", overview.flow)
        with types:
            tables.whole("Document types", rankings.types)


def _time(tables: Tables) -> None:
    with panel("shares", "Topics by year"):
        shares = computed(trends.topic_years, tables.field, None)
        hint = "Each cell has a topic's papers. Shading shows their share, in years with enough."
        strays = charts.strays(tables.field.papers.a_year())
        show(heading(shares.title, f"{hint} {strays}{shares.note}"))
        plot(charts.shares_chart(shares), shares.title)
        tables.downloads(trends.topic_years, shares)
    if tables.field.papers.a_year():
        tables.whole("Rising and faded terms", bursts.term_bursts, BURSTS)
        tables.whole("Rising and faded references", bursts.reference_bursts, BURSTS)


def _topics(tables: Tables) -> None:
    field = tables.field
    if field.topics and len(trends.comparable(topics := computed(trends.topics, field, None))) > 1:
        with panel("growth", "Growth against impact"):
            hint = "Topics at the upper right gain share and are cited most. Area shows papers."
            show(heading("Growth against impact", hint))
            plot(charts.growth_chart(topics, field.literature.topics), "Growth against impact")
    tables.whole("Topics", trends.topics)
    if len(field.topics) > 1:
        note("Choose a topic above for its reading list, its base and what sets it apart.")
    elif field.topics:
        tables.whole("Reading list", profiles.reading, without="topic")
        tables.whole("Intellectual base", profiles.base, without="topic")
        tables.whole("What sets it apart", profiles.distinctive, without="topic")


def _rankings(tables: Tables, tab: str) -> None:
    options = {make.__name__: (label, make, kind) for label, make, kind in RANKINGS[tab]}
    if len(options) > 1:
        labels = {name: label for name, (label, _, _) in options.items()}
        show(tag("div", "switches", choices("switch", "table", labels)))
    label, make, kind = options[urls.choice("table", list(options))]
    tables.ranking(TABS[tab] if tab == "authors" else label, make, kind)
