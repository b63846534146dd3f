"""What a run stores about each cluster and subcluster, and the flows between them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csr_array

from ..arrays.vectors import rows_by_label
from ..field_map import FieldMap


def summarise_clusters(field_map: FieldMap) -> list[dict[str, Any]]:
    names = field_map.names
    return [
        _outline(index, rows, field_map)
        | {
            "auto_name": names[index].name,
            "terms": names[index].terms,
            "cohesion": float(field_map.cohesion[index]),
        }
        for index, rows in enumerate(rows_by_label(field_map.labels, len(names)))
    ]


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


def class_name(classes: Mapping[str, int]) -> str:
    """Describes a finished cluster by how many of its papers each known class has."""
    if not classes:
        return ""
    label = max(classes, key=classes.__getitem__)
    share = classes[label] / sum(classes.values())
    lead = "Mostly" if share > 0.5 else "Mixed, led by"
    return f"{lead} {label.replace('_', ' ')} ({share:.0%})"
