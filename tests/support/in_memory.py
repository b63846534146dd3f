"""Merging and reference matching on records in memory, with no database."""

from collections import defaultdict

from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.storage.pages import paginate
from citeloom.loaders.storage.record_index import RecordIndex


def index_of(*files):
    """Each file is a list of records."""
    return RecordIndex.of(
        [page for n, records in enumerate(files) for page in paginate(records, f"file {n}")]
    )


def grouped_labels(records, decisions=()):
    """The `label`s of each paper's records, as in {"ab", "c"}. Merging never reads a label."""
    groups = defaultdict(list)
    papers = merge_records(index_of(records), decisions)
    for record, paper in zip(records, papers.paper_of, strict=True):
        groups[paper].append(record.label)
    return {"".join(sorted(labels)) for labels in groups.values()}
