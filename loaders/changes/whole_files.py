"""Writes the cache's files so that no half of one is ever used."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ...core.folders import private_folder


@contextmanager
def writing_whole(file: Path) -> Iterator[BinaryIO]:
    """The file gets its name once all of it is on the disk."""
    draft = private_folder(file.parent) / "draft"
    try:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
