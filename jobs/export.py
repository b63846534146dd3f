"""Writes a run to files: one by its ending, or a folder with one of each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

from ..core.errors import CiteloomError
from ..core.progress import stage
from ..exports import bibliography, networks, run_tables, tables
from ..exports.methods import methods_paragraph
from ..exports.networks import suits_vosviewer
from ..exports.run_tables import year_counts
from ..graph.connection import Graph
from ..graph.runs.reading import read_clusters, require_run
from ..graph.runs.selection import Selection
from ..graph.status import counts

Pieces = Iterable[str | bytes]

TABLES = {"csv": tables.csv_bytes, "xlsx": tables.xlsx_bytes, "parquet": tables.parquet_bytes}
PICTURES = ("pdf", "svg", "png")


@dataclass(frozen=True)
class ExportReport:
    files: dict[Path, str]
    """What each written file holds, such as `memberships`."""
    notes: list[str]


def export(
    graph: Graph,
    path: Path | str,
    *,
    what: str | None = None,
    topic: int | None = None,
    run: int | None = None,
    force: bool = False,
) -> ExportReport:
    """A path with no ending is a folder. Without `topic`, RIS and BibTeX give a file a topic."""
    path = Path(path).expanduser()
    is_folder = what is None and (path.is_dir() or not path.suffix)
    wanted = {} if is_folder else {path: content_of(path, what)}
    selection = _select(graph, run, topic)
    if is_folder:
        wanted = {path / name: content_of(Path(name), None) for name in _folder_files(selection)}
    plan: dict[Path, tuple[str, Selection]] = {}
    for file, content in wanted.items():
        if content == "bibliography" and topic is None:
            for cluster in selection.clusters:
                part = replace(selection, clusters=[cluster])
                plan[file.with_stem(f"{file.stem}-topic-{cluster['topic']}")] = content, part
        else:
            plan[file] = content, selection
    if not force and (taken := next((file for file in plan if file.exists()), None)):
        raise CiteloomError(f"{taken} exists. Choose another name, or replace it with --force.")
    with stage("Exporting", len(plan)) as advance:
        for file, (content, part) in plan.items():
            _write(file, render(part, content, file))
            advance(1)
    notes = []
    if run is None and topic is None and (waiting := counts(graph)["unassigned"]):
        notes.append(f"Left out: {waiting:,} with no topic. `citeloom assign` places new papers.")
    return ExportReport({file: content for file, (content, _) in plan.items()}, notes)


def export_bytes(graph: Graph, file_name: str, topic: int | None = None) -> bytes:
    """What a file of this name would hold, for the current run."""
    content = content_of(Path(file_name), None)
    return b"".join(render(_select(graph, None, topic), content, Path(file_name)))


def _select(graph: Graph, run: int | None, topic: int | None) -> Selection:
    found = require_run(graph, run)
    clusters = [
        c for c in read_clusters(graph, found["id"]) if c["size"] and topic in (None, c["topic"])
    ]
    if not clusters:
        scope = "" if topic is None else f" in topic {topic}"
        raise CiteloomError(f"Run {found['id']} has no papers{scope}. See `citeloom topics`.")
    return Selection(graph, found, sorted(clusters, key=lambda cluster: cluster["topic"]))


def _folder_files(selection: Selection) -> list[str]:
    """One file of each kind that this run has the data for."""
    names = ["memberships.csv", "clusters.csv", "methods.txt", "map.pdf", "map.png"]
    if any(map(year_counts, selection.clusters)):
        names += ["timeline.pdf", "timeline.png"]
    if suits_vosviewer(selection.clusters):
        names.append("vosviewer.json")
    return [*names, "network.graphml", "papers.ris"]


def _write(file: Path, pieces: Iterable[bytes]) -> None:
    """A failure leaves no half of a file, and keeps the one that was there."""
    partial = file.with_name(f".{uuid4().hex}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as stream:
            stream.writelines(pieces)
        partial.replace(file)
    except OSError as error:
        raise CiteloomError(
            f"Cannot write {file}: {error.strerror}. Choose another place."
        ) from error
    finally:
        if partial.exists():
            partial.unlink()


def _memberships(selection: Selection, ending: str) -> Pieces:
    if ending == "xlsx":
        tables.check_sheet_rows(len(selection.ids))
    rows = run_tables.membership_rows(selection.papers())
    return [TABLES[ending](run_tables.MEMBERSHIP_COLUMNS, rows)]


def _clusters(selection: Selection, ending: str) -> Pieces:
    return [TABLES[ending](run_tables.CLUSTER_COLUMNS, run_tables.cluster_rows(selection.clusters))]


def _bibliography(selection: Selection, ending: str) -> Pieces:
    write = bibliography.ris if ending == "ris" else bibliography.bibtex
    return write(selection.papers(abstracts=True))


def _network(selection: Selection, ending: str) -> Pieces:
    write = networks.vosviewer if ending == "json" else networks.graphml
    return write(selection.clusters, selection.papers(), selection.citations())


def _map(selection: Selection, ending: str) -> Pieces:
    from ..exports.figures import draw_map, figure_bytes

    return [figure_bytes(lambda: draw_map(selection.clusters, selection.positions()), ending)]


def _timeline(selection: Selection, ending: str) -> Pieces:
    from ..exports.figures import draw_timeline, figure_bytes

    return [figure_bytes(lambda: draw_timeline(selection.clusters), ending)]


def _methods(selection: Selection, ending: str) -> Pieces:
    return [methods_paragraph(selection.run, selection.origins())]


# An ending means the first content that has it, unless the file is named after another.
CONTENTS: dict[str, tuple[tuple[str, ...], Callable[[Selection, str], Pieces]]] = {
    "memberships": (tuple(TABLES), _memberships),
    "clusters": (tuple(TABLES), _clusters),
    "bibliography": (("ris", "bib"), _bibliography),
    "network": (("json", "graphml"), _network),
    "map": (PICTURES, _map),
    "timeline": (PICTURES, _timeline),
    "methods": (("txt",), _methods),
}


def content_of(path: Path, what: str | None) -> str:
    if what is not None and what not in CONTENTS:
        raise CiteloomError(f"--what is {what!r}; choose from {', '.join(CONTENTS)}.")
    offered = {name: endings for name, (endings, _) in CONTENTS.items() if what in (None, name)}
    fitting = [name for name, endings in offered.items() if _ending(path) in endings]
    if not fitting:
        endings = dict.fromkeys(f".{ending}" for each in offered.values() for ending in each)
        raise CiteloomError(
            f"Cannot export {what + ' ' if what else ''}to {path.name!r}. "
            f"End the name with one of {', '.join(endings)}."
        )
    stem = path.stem.lower().replace("topics", "clusters")
    return next((name for name in fitting if name in stem), fitting[0])


def render(selection: Selection, content: str, path: Path) -> Iterable[bytes]:
    for piece in CONTENTS[content][1](selection, _ending(path)):
        yield piece.encode() if isinstance(piece, str) else piece


def _ending(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
