"""Numeric arrays kept with a run, as plain bytes."""

from collections.abc import Mapping

import numpy as np

from ..connection import Graph, Row, Transaction


def write_arrays(tx: Transaction, run: int, arrays: Mapping[str, np.ndarray]) -> None:
    """Store these arrays, in place of any with the same names."""
    for name, array in arrays.items():
        layout = {"dtype": array.dtype.str, "shape": list(array.shape)}
        tx.run("arrays/write", run=run, name=name, data=array.tobytes(), **layout)


def read_arrays(graph: Graph, run: int, prefix: str = "") -> dict[str, np.ndarray]:
    """The run's arrays whose names start with the prefix, under their whole names."""
    return {row["name"]: _array(row) for row in graph.read("arrays/read", run=run, prefix=prefix)}


def read_array(graph: Graph, run: int, name: str) -> np.ndarray | None:
    row = graph.one("arrays/read_one", run=run, name=name)
    return _array(row) if row else None


def _array(row: Row) -> np.ndarray:
    return np.frombuffer(bytearray(row["data"]), row["dtype"]).reshape(row["shape"])
