"""One input file as a stream of bytes or lines, within the limits."""

import codecs
import io
import math
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, Any

from charset_normalizer import from_bytes

from .. import limits
from ..parsing.values import clean
from ..records import UnreadableError

HEAD_BYTES = 2**17

_GARBLED = 0.2
"""charset_normalizer's usual limit, which Chinese or Russian read as Windows-1252 exceeds."""


class StreamError(UnreadableError):
    """A file or archive cannot be opened or is damaged, so nothing that it holds is loaded."""


@dataclass
class Budget:
    """How many bytes an archive may unpack to, over all its files."""

    limit: int
    spent: int = 0

    def spend(self, size: int) -> None:
        self.spent += size
        if self.spent > self.limit:
            raise StreamError(
                f"it unpacks to more than the limit of {self.limit // limits.MB:,} MB for an "
                "archive of its size. Unpack it yourself, and load the files."
            )


class File:
    """A stream that can be read once, and whose start can be looked at first."""

    def __init__(self, name: str, stream: IO[bytes], budget: Budget | None = None) -> None:
        self.name = clean(name)
        self.stream = io.BufferedReader(_Metered(stream, budget), HEAD_BYTES)
        self.head_bytes = self.stream.peek(HEAD_BYTES)

    @cached_property
    def encoding(self) -> str:
        """The name of the codec that reads the file."""
        if self.head_bytes.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16"
        if self.head_bytes.startswith(codecs.BOM_UTF8):
            return "utf-8-sig"
        return _unmarked_encoding(self.peek(limits.ENCODING_SAMPLE))

    def peek(self, size: int) -> bytes:
        """Up to so many bytes, which stay in the stream."""
        start = self.stream.read(size)
        self.stream = io.BufferedReader(_Metered(self.stream, None, start), HEAD_BYTES)
        return start

    @cached_property
    def head(self) -> str:
        """The start as text, only to recognise the format."""
        text = self.head_bytes.decode(self.encoding, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")

    def lines(self, *, lenient: bool = False) -> Iterator[str]:
        """Each line, ending in a line feed unless it is the last.

        `lenient` reads UTF-8 and replaces the bytes that are not valid in it.
        """
        encoding, errors = ("utf-8-sig", "replace") if lenient else (self.encoding, "strict")
        text = io.TextIOWrapper(self.stream, encoding, errors)
        number = 0
        try:
            for number, line in enumerate(
                iter(partial(text.readline, limits.LINE_CHARACTERS), ""), 1
            ):
                if len(line) == limits.LINE_CHARACTERS:
                    raise UnreadableError(
                        f"line {number} is over the limit of {len(line):,} characters."
                    )
                yield line
        except UnicodeDecodeError as error:
            raise _undecodable(error, number) from error

    def data(self, limit: int = limits.DOCUMENT_BYTES) -> bytes:
        held = io.BytesIO()
        while held.write(self.stream.read(limits.MB)):
            limits.check_size(held.tell(), limit, "a file of this format")
        return held.getvalue()

    def text(self) -> str:
        try:
            encoding = self.encoding  # Finding it reads the stream, so this must come first.
            return self.data().decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            raise _undecodable(error, 0) from error


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise StreamError("there is no such file or folder.") from error
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise StreamError(f"it cannot be opened ({error.strerror}).") from error
        raise StreamError("the archive is damaged or cut short. Download it again.") from error


class _Metered(io.RawIOBase):
    """Gives the bytes of `start`, then those of a stream, which it counts against a budget."""

    def __init__(self, stream: IO[bytes], budget: Budget | None, start: bytes = b"") -> None:
        self._stream, self._budget, self._start = stream, budget, io.BytesIO(start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._start.readinto(buffer):
            return size
        with plain_errors():
            data = self._stream.read(min(len(buffer), 16 * limits.MB))
        if self._budget:
            self._budget.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


def _unmarked_encoding(sample: bytes) -> str:
    """UTF-8 or Windows-1252. If neither fits, reading the file as UTF-8 names the bad line.

    charset_normalizer's own choice goes by looks, and takes UTF-8's "CO₂" for Windows-1252. So it
    is asked for all that can decode the bytes, and looks count only against Windows-1252.
    """
    whole_characters = sample.rstrip(bytes(range(0x80, 0x100)))
    matches = from_bytes(whole_characters, cp_isolation=["utf_8", "cp1252"], threshold=math.inf)
    fitting = [m.encoding for m in matches if m.encoding == "utf_8" or m.chaos < _GARBLED]
    return "cp1252" if fitting == ["cp1252"] else "utf-8"


def _undecodable(error: UnicodeDecodeError, lines_before: int) -> UnreadableError:
    line = lines_before + 1 + error.object[: error.start].count(b"\n")
    return UnreadableError(
        f"line {line} is not valid UTF-8, UTF-16 or Windows-1252 text. Save the file as UTF-8; in "
        'Excel, as "CSV UTF-8".'
    )
