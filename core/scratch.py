"""Holds what a job needs again later: in memory while it is small, and else in a temporary file."""

import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Any, Generic, TypeVar

from .errors import CiteloomError

T = TypeVar("T")

IN_MEMORY = 32_000_000  # Bytes.


class Scratch:
    """The file has no name, so it goes with the last of its `Kept`, or with a killed process."""

    def __init__(self, *, large: bool = False) -> None:
        """What is known to be `large` goes to the file from the start."""
        spooled = partial(tempfile.SpooledTemporaryFile, IN_MEMORY)
        self._file: Any = tempfile.TemporaryFile() if large else spooled()  # noqa: SIM115
        self._lock = threading.RLock()
        weakref.finalize(self, self._file.close)

    def keep(self, data: bytes) -> "Kept":
        with self._lock:
            start = self._file.seek(0, 2)
            self.write(start, data)
        return Kept(self, start, len(data))

    def write(self, start: int, data: bytes | memoryview) -> None:
        with self._lock:
            try:
                self._file.seek(start)
                self._file.write(data)
                self._file.flush()
            except OSError as error:
                raise CiteloomError(
                    f"A temporary file in {tempfile.gettempdir()} cannot be written "
                    f"({error.strerror}). Free some space on that disk, or name another folder "
                    "in TMPDIR."
                ) from error

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)

    def read_into(self, out: memoryview, starts: Sequence[int], sizes: Sequence[int]) -> None:
        """Fill `out` with these parts, one after another."""
        with self._lock:
            seek, read, filled = self._file.seek, self._file.readinto, 0
            for start, size in zip(starts, sizes, strict=True):
                seek(start)
                filled += read(out[filled : filled + size])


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
