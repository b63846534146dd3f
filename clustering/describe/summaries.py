"""What a run stores about each cluster, so that readers never have to scan its members."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csr_array

from ..arrays.vectors import rows_by_label
from ..corpus import Corpus
from ..field_map import FieldMap

LISTED = 15


def summarise_clusters(
    corpus: Corpus, field_map: FieldMap, years: np.ndarray, authors: Sequence[Sequence[str]]
) -> list[dict[str, Any]]:
    """A dictionary a cluster. `shared_references` holds columns of `corpus.references`."""
    times_cited = np.bincount(corpus.citations.indices, minlength=len(corpus))
    summaries = []
    for index, rows in enumerate(rows_by_label(field_map.labels, len(field_map.names))):
        central = rows[_largest(field_map.scores[rows], at_least=0)]
        cited = rows[_largest(times_cited[rows], at_least=1)]
        works, citers = np.unique(corpus.references[rows].indices, return_counts=True)
        shared = _largest(citers, at_least=2)
        known_years, year_counts = np.unique(years[rows][years[rows] != 0], return_counts=True)
        writers = Counter(author for row in rows.tolist() for author in authors[row])
        top_writers = writers.most_common(LISTED)
        summaries.append(
            _outline(index, rows, field_map)
            | {
                "auto_name": field_map.names[index].name,
                "terms": field_map.names[index].terms,
                "cohesion": float(field_map.cohesion[index]),
                "central_papers": [corpus.ids[row] for row in central],
                "cited_papers": [corpus.ids[row] for row in cited],
                "cited_counts": times_cited[cited].tolist(),
                "shared_references": works[shared].tolist(),
                "shared_counts": citers[shared].tolist(),
                "years": known_years.tolist(),
                "year_counts": year_counts.tolist(),
                "authors": [author for author, _ in top_writers],
                "author_counts": [count for _, count in top_writers],
            }
        )
    return summaries


def summarise_subclusters(field_map: FieldMap) -> list[dict[str, Any]]:
    names = field_map.subcluster_names
    return [
        _outline(index, rows, field_map) | {"name": names[index].name, "terms": names[index].terms}
        for index, rows in enumerate(rows_by_label(field_map.sublabels, len(names)))
    ]


def citation_flows(citations: csr_array, labels: np.ndarray) -> list[tuple[int, int, int]]:
    """(citing cluster, cited cluster, citations) for each linked pair of different clusters."""
    citing, cited = labels[citations.tocoo().row], labels[citations.indices]
    between = (citing >= 0) & (cited >= 0) & (citing != cited)
    return overlaps(citing[between], cited[between])


def overlaps(first: np.ndarray, second: np.ndarray) -> list[tuple[int, int, int]]:
    """(a, b, count) for each pair of labels that some position has in both labellings."""
    if not len(first):
        return []
    table = coo_array((np.ones(len(first), np.int64), (first, second))).tocsr().tocoo()
    return list(zip(table.row.tolist(), table.col.tolist(), table.data.tolist(), strict=True))


def _outline(index: int, rows: np.ndarray, field_map: FieldMap) -> dict[str, Any]:
    x, y = np.median(field_map.positions[rows], axis=0).tolist()
    return {"index": index, "size": len(rows), "x": x, "y": y}


def _largest(values: np.ndarray, at_least: float) -> np.ndarray:
    top = np.argsort(-values, kind="stable")[:LISTED]
    return top[values[top] >= at_least]
