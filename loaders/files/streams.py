"""One input file as a stream of bytes or lines, within the limits."""

import codecs
import io
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, Any

from .. import limits
from ..parsing.values import clean
from ..records import UnreadableError

HEAD_BYTES = 2**17


class StreamError(UnreadableError):
    """The bytes cannot be had, so no file of the same archive can be trusted."""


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
        utf16 = self.head_bytes.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self.encoding = "utf-16" if utf16 else "utf-8-sig"

    @cached_property
    def head(self) -> str:
        """The start as text, only to recognise the format."""
        text = self.head_bytes.decode(self.encoding, "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, errors: str = "strict") -> Iterator[str]:
        """Each line, ending in a line feed unless it is the last."""
        text = io.TextIOWrapper(self.stream, self.encoding, errors)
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
            return self.data().decode(self.encoding).replace("\r\n", "\n").replace("\r", "\n")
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
        raise StreamError(
            f"the archive is damaged or cut short ({error}). Download it again."
        ) from error


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], budget: Budget | None) -> None:
        self._stream, self._budget = stream, budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with plain_errors():
            data = self._stream.read(min(len(buffer), 16 * limits.MB))
        if self._budget:
            self._budget.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


def _undecodable(error: UnicodeDecodeError, lines_before: int) -> UnreadableError:
    line = lines_before + 1 + error.object[: error.start].count(b"\n")
    return UnreadableError(
        f"line {line} is not valid {error.encoding.upper()} text (byte "
        f'0x{error.object[error.start]:02x}). Save the file as UTF-8; in Excel, as "CSV UTF-8".'
    )
