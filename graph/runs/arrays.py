"""Numeric arrays kept with a run, as plain bytes."""

from collections.abc import Mapping

import numpy as np

from ..connection import Graph, Transaction


def write_arrays(tx: Transaction, run: int, arrays: Mapping[str, np.ndarray]) -> None:
    """Store these arrays, in place of any with the same names."""
    for name, array in arrays.items():
        layout = {"dtype": array.dtype.str, "shape": list(array.shape)}
        tx.run("arrays/write", run=run, name=name, data=array.tobytes(), **layout)


def read_arrays(graph: Graph, run: int, prefix: str = "") -> dict[str, np.ndarray]:
    """The run's arrays whose names start with the prefix, under their whole names."""
    return {
        row["name"]: np.frombuffer(bytearray(row["data"]), row["dtype"]).reshape(row["shape"])
        for row in graph.read("arrays/read", run=run, prefix=prefix)
    }
