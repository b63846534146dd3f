"""Writes tables, networks, figures and the report: one file by its name, or a folder of all."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack
from uuid import uuid4

from ..analysis.all_tables import TABLES
from ..analysis.field import LackingError
from ..analysis.networks import NETWORKS
from ..core.advice import Step, advice, option
from ..core.errors import CiteloomError
from ..core.filters import Filters
from ..core.garbage import rarely_collecting
from ..core.progress import stage
from ..exports.file_names import content_of, ending_of
from ..exports.networks import suits_vosviewer
from ..graph.connection import Graph
from ..graph.papers.literature import StoredLiterature
from ..graph.runs.selection import Selection
from ..graph.status import counts
from .contents import CHARTS, CONTENTS, RUN_CONTENTS, Request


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
    run: int | None = None,
    force: bool = False,
    limit: int | None = None,
    **filters: Unpack[Filters],
) -> ExportReport:
    """A path with no ending is a folder. Without `topic`, RIS and BibTeX give a file a topic.

    `limit` is the most rows of a table, or nodes of a network.
    """
    if limit is not None and limit < 1:
        raise CiteloomError(f"{option('limit')} is {limit}; give 1 or more.")
    path = Path(path).expanduser()
    is_folder = what is None and (path.is_dir() or not path.suffix)
    wanted = {} if is_folder else {path: content_of(path, what, CONTENTS)}
    selection = Selection(StoredLiterature(graph, run), filters)
    if is_folder:
        wanted = {path / name: content for name, content in _folder_files(selection).items()}
    plan = _plan(wanted, selection)
    if not force and (taken := next((file for file in plan if file.exists()), None)):
        raise CiteloomError(
            f"{taken} exists. Choose another name, or replace it with {option('force')}."
        )
    written, notes = {}, []
    with stage("Exporting", len(plan)) as advance, rarely_collecting():
        for file, (content, part) in plan.items():
            try:
                _write(file, _render(content, Request(part, ending_of(file), limit)))
                written[file] = content
            except LackingError as error:
                if not is_folder:
                    raise
                notes.append(f"Left out: {error}")
            advance(1)
    is_whole_run = run is None and not selection.filters and RUN_CONTENTS & {*written.values()}
    if is_whole_run and (waiting := counts(graph)["unassigned"]):
        notes.insert(0, f"Left out: {waiting:,} with no topic. {advice(Step.ASSIGN)}")
    return ExportReport(written, list(dict.fromkeys(notes)))


def export_bytes(graph: Graph, file_name: str, topic: int | None = None) -> bytes:
    """What a file of this name would hold, for the current run."""
    return selection_bytes(Selection(StoredLiterature(graph), {"topic": topic}), file_name)


def selection_bytes(selection: Selection, file_name: str, what: str | None = None) -> bytes:
    content = content_of(Path(file_name), what, CONTENTS)
    return b"".join(_render(content, Request(selection, ending_of(Path(file_name)))))


def _folder_files(selection: Selection) -> dict[str, str]:
    """One file of each kind, and what it holds."""
    files = {f"{name}.csv": name for name in ("memberships", "clusters")}
    files |= {f"{name}.{end}": name for name in ("map", "timeline") for end in ("pdf", "png")}
    if suits_vosviewer(selection.clusters):
        files["vosviewer.json"] = "network"
    files |= {"network.graphml": "network", "papers.ris": "bibliography", "methods.txt": "methods"}
    files |= {"report.html": "report", "report.docx": "report"}
    files |= {f"tables/{name}.csv": name for name in TABLES}
    files |= {f"figures/{name}.pdf": name for name in CHARTS if name not in NETWORKS}
    for name in NETWORKS:
        files |= {f"networks/{name}.{end}": name for end in ("json", "graphml", "pdf")}
    return files


def _plan(wanted: dict[Path, str], selection: Selection) -> dict[Path, tuple[str, Selection]]:
    plan = {}
    for file, content in wanted.items():
        if content == "bibliography" and "topic" not in selection.filters:
            for topic in (cluster["topic"] for cluster in selection.clusters):
                name = file.with_stem(f"{file.stem}-topic-{topic}")
                plan[name] = content, selection.of_topic(topic)
        else:
            plan[file] = content, selection
    return plan


def _render(content: str, request: Request) -> Iterable[bytes]:
    pieces = CONTENTS[content][request.ending](request)
    return (piece.encode() if isinstance(piece, str) else piece for piece in pieces)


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
