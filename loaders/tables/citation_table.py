"""A table of citations, gathered into one list for each citing paper. It may have millions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

import numpy as np
import pandas as pd
import pyarrow as pa

from ..limits import FIELD_CHARACTERS
from ..parsing.values import canonical_id, cell_id, cell_text, split_items
from ..records import NAMED_SKIPS, FileReport, Record

Rows = Iterable[tuple[int, Sequence[str]]]

_BLOCK = 500
"""Rows are turned into arrays this many at a time. More would keep the garbage collector busy."""


def citation_lists(rows: Rows, citing: int, cited: int, report: FileReport) -> Iterator[Record]:
    """`citing` and `cited` are column numbers. A cell of `cited` may list several ids."""
    report.unit = "citations"
    lines, ids, source, target = _numbered(rows, citing, cited)
    lacking = (ids == "")[source] | (ids == "")[target]
    to_itself = ~lacking & (source == target)
    order = np.argsort(source * len(ids) + target, kind="stable")
    repeated = np.zeros(len(order), bool)
    repeated[order[1:]] = (np.diff(source[order]) == 0) & (np.diff(target[order]) == 0)
    for skipped, reason in (
        (lacking, "without a usable citing or cited id"),
        (to_itself, "because the paper cites itself"),
        (repeated & ~lacking & ~to_itself, "because an earlier row is the same"),
    ):
        places = [f"line {line}" for line in lines[skipped][:NAMED_SKIPS]]
        report.skip_many(places, int(skipped.sum()), reason)

    kept = order[~(lacking | to_itself | repeated)[order]]
    report.kept += len(kept)
    source, works = source[kept], ids[target[kept]]
    starts = np.flatnonzero(np.diff(source, prepend=-1)).tolist()
    for start, end in zip(starts, [*starts[1:], len(kept)], strict=False):
        yield Record(id=str(ids[source[start]]), cites=works[start:end].tolist(), list_only=True)


def cited_items(cell: str) -> list[str]:
    """Split a list of cited ids, but not within a DOI such as 10.1002/1097<1::AID>3.0.CO;2-M."""
    protected = cell.replace(".CO;2", ".CO\ue0002").replace(".co;2", ".co\ue0002")
    items = split_items(protected, (";", "|", "\n"))
    return [item.replace("\ue000", ";") for item in items if cell_text(item)]


def _numbered(rows: Rows, citing: int, cited: int) -> tuple[np.ndarray, ...]:
    """The table as four arrays: `lines`, `ids`, `source` and `target`.

    `ids` has each distinct id once. Citation i is on line `lines[i]`, and goes from
    `ids[source[i]]` to `ids[target[i]]`. A row that lists several cited ids gives one for each.
    """
    remaining = iter(rows)
    line_blocks, sources, targets = [np.zeros(0, np.int64)], [], []
    while block := list(islice(remaining, _BLOCK)):
        numbers, cells = zip(*block, strict=True)
        line_blocks.append(np.array(numbers))
        sources.append(_texts(map(itemgetter(citing), cells)))
        targets.append(_texts(map(itemgetter(cited), cells)))
    lines = np.concatenate(line_blocks)
    encoded = pa.concat_arrays([_texts([]), *sources, *targets]).dictionary_encode()
    source, target = np.split(encoded.indices.to_numpy(), 2)

    # Parse each distinct cell only once, both as one id (for citing) and as a list (for cited).
    # `number` then has the place in `ids` of every whole cell, followed by that of every item.
    cells = encoded.dictionary.to_pylist()
    lists = [[cell] if cell.isalnum() else cited_items(cell) or [""] for cell in cells]
    spellings, written = pd.factorize(np.array([*cells, *chain.from_iterable(lists)], object))
    cleaned, ids = pd.factorize(np.array([_id(text) for text in written], object))
    number, sizes = cleaned[spellings], np.array([len(items) for items in lists], np.int64)
    # Repeat each row once for each id that it cites, and find that item in `number`.
    row = np.repeat(np.arange(len(lines)), sizes[target])
    within = np.arange(len(row)) - (np.cumsum(sizes[target]) - sizes[target])[row]
    item = len(cells) + (np.cumsum(sizes) - sizes)[target[row]] + within
    return lines[row], np.asarray(ids), number[source[row]], number[item]


def _texts(cells: Iterable[str]) -> pa.Array:
    texts = list(cells)
    try:
        return pa.array(texts, pa.large_string())
    except UnicodeEncodeError:  # JSON may hold a lone surrogate, which is not valid UTF-8.
        return pa.array(map(cell_text, texts), pa.large_string())


def _id(cell: str) -> str:
    return canonical_id(cell_id(cell)) if len(cell) <= FIELD_CHARACTERS["id"] else ""
