"""Files that can be read, but would damage the workspace or add only blank papers."""

from collections.abc import Callable, Sequence

import numpy as np

from ...core.advice import option
from ..records import FileReport
from ..storage.record_index import RecordIndex, StoredPage
from .predecessors import Predecessor
from .source import Source

_DESCRIBING = {"title", "abstract", "doi", "pmid", "vendor_id", "references", "keywords"}
_CHOSEN_BY_HAND = ("id", "title", "abstract", "year", "authors", "venue", "label", "doi")


def lost_columns(predecessor: Predecessor) -> str:
    """Why a file from format 1 must wait for its columns to be named again; else empty.

    Format 1 did not keep the user's choice of columns, and without it a field would be lost.
    """
    comparison = predecessor.comparison
    old, new = comparison.old, comparison.new
    if predecessor.source.loaded or not old.pages[0].layout:
        return ""
    dropped = _fields(old.pages[: predecessor.source.newest_pages]) - _fields(new.pages)
    first, again = old.record(0), new.record(0)

    def is_lost(name: str) -> bool:
        before, after = getattr(first, name), getattr(again, name)
        from_another_column = comparison.covers_old and before and before != after
        return (name in dropped and not after) or (name in ("id", "label") and from_another_column)

    if not (lost := list(filter(is_lost, _CHOSEN_BY_HAND))):
        return ""
    return (
        f"its {lost[0]} came from a column that an earlier citeloom did not note. Load it once "
        f"with its columns named, as in {option('columns', f'{lost[0]}=HEADER')}."
    )


def blank_tables(source: Source, others: Callable[[], Sequence[RecordIndex]]) -> list[FileReport]:
    """The tables that neither describe papers nor add to known ones, such as a class list.

    `others` gives the records of the workspace and of the whole load.
    """
    blank = []
    for report in source.reports:
        fields = set(report.layout.split())
        # Ids with labels and nothing else are meant for us, and their papers may come later.
        meant_for_us = len(fields) > 1 and not report.unused_columns
        if report.unit != "records" or "id" not in fields or fields & _DESCRIBING or meant_for_us:
            continue
        index = source.index
        keys = index.keys[index.by_row([page.file == report.file for page in index.pages]) > 0]
        if len(keys) and not keys["doi"].any():
            known = np.isin(keys["name"], _known_ids(others(), described_too=len(fields) > 1))
            # Bare ids add nothing to a paper, so they must be the nodes of a citation graph.
            if not known.any() or (len(fields) == 1 and known.mean() < 0.5):
                blank.append(report)
    return blank


def blank_table_message() -> str:
    return (
        "it has no title, abstract or DOI, and adds nothing to a paper that is loaded or cited. "
        f"If it lists papers, name a column with {option('columns', 'title=HEADER')}, or load it "
        "together with their citations."
    )


def _fields(pages: Sequence[StoredPage]) -> set[str]:
    return {name for page in pages for name in page.layout.split()}


def _known_ids(indexes: Sequence[RecordIndex], *, described_too: bool) -> np.ndarray:
    """The ids in citations, and on request those of the papers that have a title or words."""
    ids = [np.zeros(0, np.int64)]
    for index in indexes:
        counts = index.keys["list_only"].copy()
        if described_too:
            layouts = [set(page.layout.split()) for page in index.pages]
            counts |= (
                index.by_row([not fields or bool(fields & _DESCRIBING) for fields in layouts]) > 0
            )
        ids += [index.keys["name"][counts], *map(index.cited_ids, range(len(index.pages)))]
    return np.concatenate(ids)
