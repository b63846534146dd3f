"""Keeps removed papers out, whichever file brings them.

A removed paper's records are kept, and are grouped with all the others. So the rules that find
duplicates also recognise the paper when it comes again, and its whole group is left out.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..storage.record_index import RecordIndex
from .grouping import Papers
from .same_paper import clearly_differ


def without_removed(papers: Papers) -> Papers:
    removed = papers.papers[papers.index.removed[papers.rows]]
    if not len(removed):
        return papers
    stays = ~np.isin(papers.papers, removed)
    numbers, distinct = pd.factorize(papers.papers[stays])
    return replace(papers, count=len(distinct), rows=papers.rows[stays], papers=numbers)


def reused_ids(index: RecordIndex) -> list[int]:
    """The removed papers' records whose id, such as `7`, now names only some other paper."""
    keys = index.keys
    described = index.live & keys["own_id"] & ~keys["list_only"]
    removed = np.flatnonzero(described & index.removed)
    present = np.flatnonzero(
        described & ~index.removed & np.isin(keys["name"], keys["name"][removed])
    )
    namesakes: dict[int, list[int]] = {}
    for row in present.tolist():
        namesakes.setdefault(keys["name"][row], []).append(row)

    def is_reused(row: int) -> bool:
        others = namesakes.get(keys["name"][row], [])
        verdicts = {clearly_differ(index.record(row), index.record(other)) for other in others}
        return True in verdicts and False not in verdicts

    return [row for row in removed.tolist() if is_reused(row)]
