"""Recognises papers that were in the workspace before, so that they get back what they had."""

from collections.abc import Sequence

import numpy as np

from ..records import Record
from ..storage.keys import id_hash
from ..storage.pages import paginate
from ..storage.record_index import NONE, RecordIndex, look_up
from .grouping import Papers
from .same_paper import clearly_differ


def find_again(
    papers: Papers, is_new: np.ndarray, names: Sequence[Sequence[str]], titles: Sequence[str]
) -> np.ndarray:
    """For each absent paper, given by its names and title, the paper that it is now, or NONE.

    The first of its names that a paper answers to decides. Failing that, its title may find a
    paper that has just arrived, as from another database.
    """
    owners = np.repeat(np.arange(len(names)), [len(some) for some in names])
    hashes = np.array([id_hash(name) for some in names for name in some], np.int64)
    answering = papers.identified(hashes)
    found = np.full(len(names), NONE)
    for absent, paper in zip(owners.tolist(), answering.tolist(), strict=True):
        if paper >= 0 and found[absent] < 0 and not _is_another(papers, paper, titles[absent]):
            found[absent] = paper

    rest, arrived = np.flatnonzero(found < 0), is_new[papers.papers]
    if len(rest) and arrived.any():
        stand_ins = (Record(title=titles[absent]) for absent in rest.tolist())
        wanted = RecordIndex.of(list(paginate(stand_ins, ""))).keys["title"]
        keys = papers.index.keys["title"][papers.rows[arrived]]
        found[rest] = np.maximum(look_up(wanted, keys, papers.papers[arrived]), NONE)
    return found


def _is_another(papers: Papers, paper: int, title: str) -> bool:
    """An id such as `7` may have passed to a paper of another corpus."""
    records = (papers.index.record(row) for row in papers.parts_of(paper))
    verdicts = {clearly_differ(Record(title=title), record) for record in records}
    return True in verdicts and False not in verdicts
