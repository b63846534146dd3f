"""What earlier loads have worked out from the records, kept in a folder to save time.

All of it is named by the content that it came from, so none of it can be out of date.
"""

import shutil
from collections import ChainMap
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import msgpack

from ...core.code_hash import code_hash
from ...core.progress import log
from ..resolution.same_paper import Judgement
from ..storage.record_index import RecordIndex
from .entry_files import EntryFile, entry_files
from .whole_files import writing_whole


@cache
def rules_version() -> str:
    """What other code worked out is never relied on."""
    return code_hash(["loaders"])


class Cache:
    def __init__(self, parent: Path) -> None:
        self.folder = parent / rules_version()
        self._file = self.folder / "judgements"
        earlier = {}
        with suppress(OSError):
            earlier = msgpack.decode(self._file.read_bytes(), type=dict[tuple[int, int], Judgement])
        self.judgements = ChainMap({}, earlier)
        """Of pairs of records: those that this job has used, then those of the job before."""

    def update(self, index: RecordIndex) -> list[EntryFile] | None:
        """Keep what these records need, and nothing else. The caller holds the lease.

        Gives the files of the index's entries, or None if they cannot be written.
        """
        used, earlier = self.judgements.maps
        try:
            for folder in set(self.folder.parent.glob("*/")) - {self.folder}:
                shutil.rmtree(folder)
            if used.keys() != earlier.keys():
                with writing_whole(self._file) as stream:
                    stream.write(msgpack.encode(used))
            return entry_files(self.folder, index)
        except OSError as error:
            message = "The cache in %s cannot be written (%s), so every reference is matched again."
            log.warning(message, self.folder.parent, error.strerror)
            return None
