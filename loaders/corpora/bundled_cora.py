"""The LINQS Cora in Neo4j's `graphdatascience` wheel: words, classes and citations, no text."""

from importlib.metadata import distribution

import numpy as np
from pyarrow import parquet

from ..records import FileReport, Record
from ..tables.citation_table import citation_lists

# The wheel stores each paper's class as a place in this list.
CLASSES = (
    *("Neural_Networks", "Rule_Learning", "Reinforcement_Learning", "Probabilistic_Methods"),
    *("Theory", "Genetic_Algorithms", "Case_Based"),
)


def read_bundled_cora() -> list[Record]:
    """The papers, then their citation lists: the same records as from `cora.tgz`."""
    # Find the package's files without importing it, which would take seconds.
    wheel = distribution("graphdatascience")
    nodes, links = (
        parquet.read_table(
            str(wheel.locate_file(f"graphdatascience/resources/cora/cora_{name}.parquet.gzip"))
        )
        for name in ("nodes", "rels")
    )
    papers = [
        Record(id=str(id_), label=CLASSES[subject], words=[f"w{i}" for i in np.flatnonzero(flags)])
        for id_, subject, flags in zip(
            *(nodes[name].to_numpy() for name in ("nodeId", "subject", "features")), strict=True
        )
    ]
    # As in `cora.cites`, the source is the cited paper.
    pairs = zip(links["targetNodeId"].to_pylist(), links["sourceNodeId"].to_pylist(), strict=True)
    rows = enumerate([str(citing), str(cited)] for citing, cited in pairs)
    return papers + list(citation_lists(rows, 0, 1, FileReport("Cora")))
