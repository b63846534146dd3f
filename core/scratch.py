"""Holds what a job needs again later: in memory while it is small, and else in a temporary file."""

import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, TypeVar

from .errors import CiteloomError

T = TypeVar("T")

IN_MEMORY = 32_000_000  # Bytes.


class Scratch:
    """The file has no name, so it goes with the last of its `Kept`, or with a killed process."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def keep(self, data: bytes) -> "Kept":
        with self._lock:
            start = self._file.seek(0, 2)
            try:
                self._file.write(data)
                self._file.flush()
            except OSError as error:
                raise CiteloomError(
                    f"A temporary file in {tempfile.gettempdir()} cannot be written "
                    f"({error.strerror}). Free some space on that disk, or name another folder "
                    "in TMPDIR."
                ) from error
        return Kept(self, start, len(data))

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


@dataclass(frozen=True, slots=True)
class Kept:
    """`bytes(kept)` gives the data back."""

    scratch: Scratch
    start: int
    size: int

    def __bytes__(self) -> bytes:
        return self.scratch.read(self.start, self.size)

    def __len__(self) -> int:
        return self.size


class KeptList(Generic[T]):
    """A list that grows by whole batches, and of which only one batch is in memory at a time."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._batches: list[Kept] = []

    def extend(self, batch: Iterable[T]) -> None:
        self._batches.append(self._scratch.keep(pickle.dumps(list(batch))))

    def batches(self) -> Iterator[list[T]]:
        return (pickle.loads(bytes(batch)) for batch in self._batches)

    def __iter__(self) -> Iterator[T]:
        return (item for batch in self.batches() for item in batch)


class KeptColumn(Sequence[T]):
    """A list whose items can be read singly, and take 8 bytes of memory each."""

    def __init__(self, empty: T) -> None:
        """`empty` stands for every item that is empty."""
        self._scratch, self._empty = Scratch(), empty
        self._bounds = array("q", [0])

    def extend(self, items: Iterable[T]) -> None:
        pickled = [pickle.dumps(item) if item else b"" for item in items]
        self._scratch.keep(b"".join(pickled))
        self._bounds.extend(accumulate(map(len, pickled), initial=self._bounds.pop()))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, row: Any) -> Any:
        if not 0 <= row < len(self):
            raise IndexError(row)
        start, end = self._bounds[row], self._bounds[row + 1]
        return pickle.loads(self._scratch.read(start, end - start)) if end > start else self._empty
