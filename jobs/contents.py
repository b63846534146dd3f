"""Everything that can be exported: for each content and ending, how its file is made.

The figures and the report are imported when asked for, since matplotlib is slow to import.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..analysis.all_tables import TABLES
from ..analysis.networks import MOST_NODES, NETWORKS, NODES
from ..analysis.years import part_years
from ..core.advice import option
from ..core.errors import CiteloomError
from ..core.filters import describe
from ..exports import bibliography, methods, networks, run_tables, tables, wos
from ..exports.rows import Edit
from ..graph.edits.log import list_edits
from ..graph.runs.selection import Selection
from ..graph.runs.summaries import with_true_lists

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHEETS = {"csv": tables.csv_bytes, "xlsx": tables.xlsx_bytes, "parquet": tables.parquet_bytes}
PICTURES = ("pdf", "svg", "png")
CHART_ROWS = 20
CHARTS = (
    *("years", "topics", "topic_years", "bursts", "flow", "types", "authors", "venues"),
    *("institutions", "corresponding"),
)
"""The tables that can also be a figure."""


@dataclass(frozen=True)
class Request:
    selection: Selection
    ending: str
    limit: int | None = None


Pieces = Iterable[str | bytes]
Writer = Callable[[Request], Pieces]


def _memberships(request: Request) -> Pieces:
    if request.ending == "xlsx":
        tables.check_sheet_rows(len(request.selection.ids))
    rows = run_tables.membership_rows(request.selection.papers())
    return [SHEETS[request.ending](run_tables.MEMBERSHIP_COLUMNS, rows)]


def _clusters(request: Request) -> Pieces:
    clusters = [with_true_lists(request.selection.graph, c) for c in request.selection.clusters]
    named = {paper for c in clusters for paper in (*c["central_papers"], *c["cited_papers"])}
    rows = run_tables.cluster_rows(clusters, request.selection.works(sorted(named)))
    return [SHEETS[request.ending](run_tables.CLUSTER_COLUMNS, rows)]


def _bibliography(request: Request) -> Pieces:
    write = bibliography.ris if request.ending == "ris" else bibliography.bibtex
    return write(request.selection.papers(abstracts=True))


def _citation_network(request: Request) -> Pieces:
    selection = request.selection
    if request.ending in SHEETS:
        rows = networks.citation_rows(selection.ids, selection.citations())
        return [SHEETS[request.ending](("citing", "cited"), rows)]
    write = networks.citations_vosviewer if request.ending == "json" else networks.citations_graphml
    return write(selection.clusters, selection.papers(), selection.citations())


def _picture(draw: Callable[[], "Figure"], request: Request) -> Pieces:
    from ..exports.figures.canvas import figure_bytes

    return [figure_bytes(draw, request.ending)]


def _map(request: Request) -> Pieces:
    from ..exports.figures.topics import draw_map

    selection = request.selection
    return _picture(partial(draw_map, selection.clusters, selection.positions()), request)


def _timeline(request: Request) -> Pieces:
    from ..exports.figures.topics import draw_timeline

    selection = request.selection
    incomplete = part_years(run_tables.papers_a_year(selection.literature.topics.values()))
    return _picture(partial(draw_timeline, selection.clusters, incomplete), request)


def methods_paragraph(selection: Selection) -> str:
    literature, filters = selection.literature, describe(selection.filters)
    sentences = list(methods.corpus_sentences(literature.flow, filters, len(selection.field)))
    if literature.topics:
        edits = [
            Edit(e["kind"], e["description"]) for e in list_edits(selection.graph) if e["holds"]
        ]
        facts = selection.run, selection.origins(), selection.evidence(), edits
        sentences += methods.run_sentences(*facts, len(literature.topics))
    return " ".join(sentences)


def _report(request: Request) -> Pieces:
    from ..exports.report.outline import outline

    selection = request.selection
    report = outline(selection.field, methods_paragraph(selection), describe(selection.filters))
    if request.ending == "docx":
        from ..exports.report.word import word_report

        return [word_report(report)]
    from ..exports.report.web_page import html_report

    return [html_report(report, selection.field, selection.literature.subtopics)]


def _table(name: str, request: Request) -> Pieces:
    table = TABLES[name].make(request.selection.field, request.limit)
    return [SHEETS[request.ending](table.keys, table.values())]


def _chart(name: str, request: Request) -> Pieces:
    from ..exports.figures import charts, topics

    field = request.selection.field
    rows = CHART_ROWS if TABLES[name].is_ranking else None
    table = TABLES[name].make(field, request.limit or rows)
    clusters, totals = run_tables.clusters_of(field), field.peers.papers.a_year()
    drawings = {
        "years": lambda: charts.draw_years(table),
        "topics": lambda: charts.draw_growth(table, field.literature.topics),
        "topic_years": lambda: topics.draw_timeline(clusters, field.part_years, totals),
        "bursts": lambda: charts.draw_bursts(table),
        "flow": lambda: charts.draw_flow(field.literature.flow),
    }
    return _picture(drawings.get(name, lambda: charts.draw_ranking(table)), request)


def _network(name: str, request: Request) -> Pieces:
    if (nodes := request.limit or NODES) > MOST_NODES:
        raise CiteloomError(f"{option('limit')} is {nodes}; give up to {MOST_NODES:,} nodes.")
    network = NETWORKS[name](request.selection.field, nodes)
    if request.ending in SHEETS:
        return [SHEETS[request.ending](networks.LINK_COLUMNS, networks.link_rows(network))]
    if request.ending in PICTURES:
        from ..exports.figures.network import draw_network

        return _picture(partial(draw_network, network), request)
    write = networks.network_vosviewer if request.ending == "json" else networks.network_graphml
    return write(network)


def _all_contents() -> dict[str, dict[str, Writer]]:
    contents: dict[str, dict[str, Writer]] = {
        "memberships": dict.fromkeys(SHEETS, _memberships),
        "clusters": dict.fromkeys(SHEETS, _clusters),
        "bibliography": dict.fromkeys(("ris", "bib"), _bibliography),
        "network": dict.fromkeys(("json", "graphml", *SHEETS), _citation_network),
        "map": dict.fromkeys(PICTURES, _map),
        "timeline": dict.fromkeys(PICTURES, _timeline),
        "methods": {"txt": lambda request: [methods_paragraph(request.selection), "\n"]},
        "report": dict.fromkeys(("html", "docx"), _report),
        "wos": {"txt": lambda request: wos.wos_text(request.selection.full_papers())},
    }
    for name in TABLES:
        contents[name] = dict.fromkeys(SHEETS, partial(_table, name))
    for name in CHARTS:
        contents[name] |= dict.fromkeys(PICTURES, partial(_chart, name))
    for name in NETWORKS:
        # Keywords and countries are tables too, and then a spreadsheet holds the table.
        endings = "json", "graphml", *PICTURES, *SHEETS
        contents[name] = dict.fromkeys(endings, partial(_network, name)) | contents.get(name, {})
    return contents


CONTENTS = _all_contents()
RUN_CONTENTS = {"memberships", "clusters", "bibliography", "network", "map", "timeline"}
"""These leave out the papers that have no topic."""
