"""Finds the corpora that bring the complete list of their citations as a table.

Such a list was made with more care than reference matching can take, and published figures count
on it. A table of a few extra citations must take nothing away.
"""

import numpy as np
import pandas as pd

from ....core.plurals import count
from ..grouping import Papers

FEWEST_ROWS = 100
"""A shorter table is never plainly complete."""
COVERED = 0.5
"""A complete table has over this share of the citations that matching finds, and as many in all."""


def defer_to_tables(
    papers: Papers, matched: np.ndarray, id_rows: np.ndarray, id_cited: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    """The matched citations that no complete table overrules, and a note for each such table.

    `matched` has a row of citing and a row of cited papers. `id_rows` and `id_cited` give, for
    each id in the records' `cites`, its record and the paper that it names.
    """
    index, keys, paper_of = papers.index, papers.index.keys, papers.paper_of
    tabled = keys["list_only"][id_rows] & (paper_of[id_rows] >= 0) & (id_cited >= 0)
    if not matched.size or tabled.sum() < FEWEST_ROWS:
        return matched, []
    table_rows, table_cited = id_rows[tabled], id_cited[tabled]
    table_citing = paper_of[table_rows]
    citing, cited = matched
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
            notes.append(
                f"{index.page(listing[0]).file} is taken as the complete list of citations among "
                f"the papers of {index.page(rows[0]).file}: it has {1 - extra / found:.0%} of "
                f"those that their references give. Left out: {count(int(extra), 'citation')}."
            )
    return matched[:, ~overruled], sorted(notes)
