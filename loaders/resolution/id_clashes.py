"""Refuses a load whose ids already belong to other papers."""

from collections import defaultdict
from typing import NoReturn

import numpy as np

from ...core.advice import Step, advice, option
from ...core.errors import CiteloomError
from ..records import Record
from ..storage.record_index import RecordIndex
from .same_paper import clearly_differ

TOLERATED = 0.02
"""Two editions of one corpus disagree on a few titles. Unrelated corpora disagree on all."""


def check_ids(index: RecordIndex, new_paths: set[str]) -> list[str]:
    """Compare each new record with the earlier records of its id. Gives notes."""
    keys = index.keys
    is_new = index.by_row([page.path in new_paths for page in index.pages]) > 0
    rows = np.flatnonzero(keys["own_id"] & ~keys["list_only"] & ~index.removed)
    rows = rows[np.argsort(keys["name"][rows], kind="stable")]
    follows = np.flatnonzero((np.diff(keys["name"][rows]) == 0) & is_new[rows[1:]])

    compared: dict[tuple[str, str], int] = defaultdict(int)
    clashes: dict[tuple[str, str], list[tuple[Record, Record]]] = defaultdict(list)
    conflicts: dict[tuple[str, str, str], int] = defaultdict(int)
    for place in follows.tolist():
        row = int(rows[place + 1])
        new = index.record(row)
        for earlier in _earlier_rows(rows, keys["name"], place):
            files = index.page(row).file, index.page(earlier).file
            old = index.record(earlier)
            differs = clearly_differ(old, new)
            compared[files] += differs is not None
            if differs:
                clashes[files].append((old, new))
            for field in ("year", "label"):
                values = getattr(old, field), getattr(new, field)
                conflicts[*files, field] += all(values) and values[0] != values[1]

    for files, pairs in clashes.items():
        if len(pairs) > TOLERATED * compared[files]:
            refuse_ids(*files, pairs)
    for files, pairs in clashes.items():
        conflicts[*files, "title"] = len(pairs)
    return [
        f"{file} and {other} give different {field}s for {count:,} of their papers, and each "
        f"paper keeps one. Should the new file replace the other? {advice(Step.REMOVE_FILE)}"
        for (file, other, field), count in conflicts.items()
        if count
    ]


def _earlier_rows(rows: np.ndarray, names: np.ndarray, place: int) -> list[int]:
    """The last few records before `place + 1` with its name."""
    before = rows[max(0, place - 3) : place + 1].tolist()
    return [row for row in before if names[row] == names[rows[place + 1]]]


def refuse_ids(file: str, other: str, pairs: list[tuple[Record, Record]]) -> NoReturn:
    """`pairs` are the old and new records that share an id and are different papers."""
    old, new = min(pairs, key=lambda pair: pair[1].id)
    difference = "different words"
    if not (old.words and new.words):
        difference = f"the title {new.title[:80]!r}, not {old.title[:80]!r}"
    raise CiteloomError(
        f"Nothing was loaded: {len(pairs):,} of the ids in {file} already name other papers, "
        f"from {other}. For example, {new.id!r} arrives with {difference}. If these are two "
        f"corpora, load this one with {option('id_prefix', 'NAME:')}. Does it replace the earlier "
        f"file? {advice(Step.REMOVE_FILE)}"
    )
