"""Finds the corpora that bring the complete list of their citations as a table.

Such a list was made with more care than reference matching can take, and published figures count
on it. A table of a few extra citations must take nothing away.
"""

import numpy as np
import pandas as pd

from ....core.plurals import count
from ...storage.record_index import RecordIndex
from ..grouping import Papers

FEWEST_ROWS = 100
"""A shorter table is never plainly complete."""
COVERED = 0.5
"""A complete table has over this share of the citations that matching finds, and as many in all."""


def may_defer_to_tables(index: RecordIndex) -> bool:
    """Whether a table may be complete. Any one record could then tip the balance."""
    keys = index.keys
    return keys["cites"][keys["list_only"]].sum() >= FEWEST_ROWS and bool(keys["references"].any())


def defer_to_tables(
    papers: Papers, matched: np.ndarray, listed: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    """Which matched citations no complete table overrules, and a note for each such table.

    `matched` are the citations that references give, and `listed` those that ids give. Both have
    a row of citing records and a row of cited papers.
    """
    index, keys, paper_of = papers.index, papers.index.keys, papers.paper_of
    if not may_defer_to_tables(index):
        return np.ones(matched.shape[1], bool), []
    table_rows, table_cited = listed[:, keys["list_only"][listed[0]]]
    table_citing = paper_of[table_rows]
    citing, cited = paper_of[matched[0]], matched[1]
    pairs = pd.Index(citing * papers.count + cited)
    in_table = pairs.isin(table_citing * papers.count + table_cited)
    counted = ~pairs.duplicated() & (citing != cited)

    overruled, notes = np.zeros(len(citing), bool), []
    own = papers.rows[keys["own_id"][papers.rows]]
    files = index.file_of[own]
    for file in np.unique(files[np.isin(paper_of[own], table_citing)]):
        rows = own[files == file]
        in_corpus = np.bincount(paper_of[rows], minlength=papers.count) > 0
        within = in_corpus[citing] & in_corpus[cited]
        listing = table_rows[in_corpus[table_citing]]
        found, extra = (within & counted).sum(), (within & counted & ~in_table).sum()
        if extra and len(listing) >= max(FEWEST_ROWS, found) and found - extra > COVERED * found:
            overruled |= within
            table, corpus = index.page(listing.min()).file, index.page(rows[0]).file
            notes.append(
                f"{table} is taken as the complete list of citations among the papers of {corpus}: "
                f"it has {1 - extra / found:.0%} of those that their references give. "
                f"Left out: {count(int(extra), 'citation')}."
            )
    return ~overruled, sorted(notes)
