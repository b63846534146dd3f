"""Writes and deletes the cache's files so that no half of one is ever used."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...core.folders import private_folder

DRAFT = ".draft"


@contextmanager
def writing_whole(path: Path) -> Iterator[Path]:
    """Gives a place for a file or folder, which gets its name once it is safely on the disk."""
    draft = path.with_suffix(DRAFT)
    try:
        private_folder(path.parent)
        yield draft
        for file in draft.iterdir() if draft.is_dir() else [draft]:
            with file.open("ab") as stream:
                os.fsync(stream)
        draft.replace(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def delete_whole(folder: Path) -> None:
    shutil.rmtree(folder.rename(folder.with_suffix(DRAFT)))
