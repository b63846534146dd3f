"""Finds the stored sources that each file is a new version of, wherever it now lies.

A file's name and place are only hints, since every export from Web of Science is called
savedrecs.txt. Its records decide.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np
import pandas as pd
from xxhash import xxh3_128

from ..limits import MB
from ..storage.record_index import RecordIndex, group_sizes
from .comparison import Comparison
from .corrections import CROWD
from .source import Source, StoredSource

IndexOf = Callable[[StoredSource], RecordIndex]


@dataclass(frozen=True)
class Predecessor:
    source: StoredSource
    comparison: Comparison


def find_predecessors(
    sources: Sequence[Source], stored: Sequence[StoredSource], index_of: IndexOf
) -> dict[str, list[Predecessor]]:
    """For each source's path, the stored sources that it takes over, the likeliest first.

    A stored source is taken over once at most: by the file at its path if that carries its
    records on, else by a file elsewhere that does, else by whatever was saved over it.
    """
    at_path = {old.path: old for old in stored}
    in_place = {
        new.path: compare(at_path[new.path], new, index_of)
        for new in sources
        if new.path in at_path
    }
    found = {path: [old] for path, old in in_place.items() if _carries_on(old.comparison)}
    free = {old.path: old for old in stored if old.content and old.path not in found}

    files = [new for new in sources if new.content]
    settled = {new.path: new for new in files if new.path in found}
    moves = []
    for old, new in _candidates(list(free.values()), files, index_of):
        if old.path == new.path or (new.path in settled and new.content != old.content):
            continue
        gone = old.path in in_place or not os.path.exists(old.path)  # noqa: PTH110 - never raises.
        if gone or _same_name(old, new):
            predecessor = compare(old, new, index_of)
            if _is_same_file(predecessor, new, gone=gone):
                moves.append((_likeness(predecessor, new), new.path, predecessor))
    moved_to = set()
    for _, path, predecessor in sorted(moves, key=lambda move: move[:2], reverse=True):
        if path not in moved_to and free.pop(predecessor.source.path, None):
            moved_to.add(path)
            found.setdefault(path, []).append(predecessor)

    for path, old in in_place.items():
        taken = bool(old.source.content) and path not in free
        if not (taken or _carries_on(old.comparison)):
            found.setdefault(path, []).append(old)
    return found


def compare(old: StoredSource, new: Source, index_of: IndexOf) -> Predecessor:
    covers_old = not new.partly_read and _starts_with(new, old)
    comparison = Comparison(index_of(old), old.newest_pages, new.index, covers_old=covers_old)
    return Predecessor(old, comparison)


def common_ending(a: str, b: str) -> int:
    """How many parts two paths share, counted from the file's name."""
    same = map(eq, reversed(Path(a).parts), reversed(Path(b).parts))
    return sum(takewhile(bool, same))


def _same_name(old: StoredSource, new: Source) -> bool:
    return Path(old.path).name == Path(new.path).name


def _carries_on(comparison: Comparison) -> bool:
    half = 2 * comparison.shared >= comparison.old_size and not comparison.reuses_ids
    return half or comparison.covers_old


def _is_same_file(predecessor: Predecessor, new: Source, *, gone: bool) -> bool:
    """Whether a file at another path is the stored one, moved, copied or uploaded again."""
    comparison = predecessor.comparison
    if comparison.covers_old:
        return True
    if not _carries_on(comparison) or _says_less(comparison):
        return False
    mostly_identical = 2 * comparison.identical.sum() >= comparison.old_size
    if not _same_name(predecessor.source, new):
        return mostly_identical and 2 * comparison.added <= len(new.index.keys)
    if gone:
        return True
    # The stored file is still there, so this may be another search that overlaps with it.
    complete = comparison.shared == comparison.old_size
    sample = comparison.old.record(0)
    if sample.vendor_id or (sample.pmid and not sample.id):
        return complete and bool(comparison.changed or not comparison.added)
    if not (sample.title or sample.abstract):
        return mostly_identical  # Two corpora's tables of labels may have the same ids.
    return complete or bool(comparison.changed)


def _says_less(comparison: Comparison) -> bool:
    """Whether these are the same papers exported with fewer fields, which must not replace any."""
    pairs = [
        (comparison.old.record(old), comparison.new.record(new))
        for old, new in comparison.changed[:CROWD]
    ]
    poorer = sum(
        any(getattr(old, name) and not getattr(new, name) for name in ("abstract", "references"))
        for old, new in pairs
    )
    return bool(pairs) and 2 * len(comparison.changed) * poorer / len(pairs) > comparison.shared


def _likeness(predecessor: Predecessor, new: Source) -> tuple[bool, float, int]:
    old, comparison = predecessor.source, predecessor.comparison
    overlap = comparison.shared / (comparison.old_size + comparison.added)
    return old.content == new.content, overlap, common_ending(old.path, new.path)


def _starts_with(new: Source, old: StoredSource) -> bool:
    """Whether the file has the bytes that it had, or those and more, as when a copy finishes."""
    if not new.content or new.content == old.content:
        return bool(new.content)
    if not 0 < old.size < new.size:
        return False
    digest, left = xxh3_128(), old.size
    try:
        with Path(new.path).open("rb") as stream:
            while chunk := stream.read(min(left, MB)):
                digest.update(chunk)
                left -= len(chunk)
    except OSError:
        return False
    return digest.hexdigest() == old.content


def _candidates(
    stored: Sequence[StoredSource], files: Sequence[Source], index_of: IndexOf
) -> Iterator[tuple[StoredSource, Source]]:
    """The pairs worth comparing, found without trying every file against every source."""
    if not (stored and files):
        return
    pairs = set()
    for clue in (lambda source: source.content, lambda source: Path(source.path).name):
        alike = defaultdict(list)
        for number, old in enumerate(stored):
            alike[clue(old)].append(number)
        for place, new in enumerate(files):
            if len(alike[clue(new)]) <= CROWD:
                pairs |= {(number, place) for number in alike[clue(new)]}
    new_keys = _table([_keys(new.index) for new in files], "new")
    wanted = pd.Index(new_keys["key"].unique())
    shared = (keys[wanted.get_indexer(keys) >= 0] for keys in map(_keys, map(index_of, stored)))
    old_keys = _table(list(shared), "old")
    common = old_keys[group_sizes(old_keys["key"].to_numpy()) <= CROWD].merge(new_keys)
    for (number, place), count in common.value_counts(["old", "new"]).items():  # type: ignore
        if 4 * count >= min(stored[number].records, len(files[place].index.keys)):
            pairs.add((number, place))
    yield from ((stored[number], files[place]) for number, place in sorted(pairs))


def _keys(index: RecordIndex) -> np.ndarray:
    """Its distinct names and titles."""
    keys = pd.unique(np.concatenate([index.keys["name"], index.keys["title"]]))
    return keys[keys != 0]


def _table(keys: Sequence[np.ndarray], side: str) -> pd.DataFrame:
    """Each source's keys, beside the number of the source."""
    numbers = np.repeat(np.arange(len(keys)), [len(some) for some in keys])
    return pd.DataFrame({"key": np.concatenate(keys), side: numbers})
