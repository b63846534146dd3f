"""Keeps a workspace's disk from filling up, which Neo4j does not survive without a restart."""

import math
import shutil
from pathlib import Path

from ...core.errors import CiteloomError

MEGABYTE = 1_000_000
JOB_RESERVE = 50 * MEGABYTE
"""What a job leaves free: enough for its largest transaction, and then for the server's own use."""
SERVER_RESERVE = 5 * MEGABYTE
"""What the server needs to start, to stop cleanly, and to note that a job has ended."""


class DiskFullError(CiteloomError):
    """The workspace's disk has too little free space. Nothing is damaged."""


def is_nearly_full(folder: Path) -> bool:
    return folder.exists() and shutil.disk_usage(folder).free < SERVER_RESERVE


def require_free(folder: Path, needed: int) -> None:
    """Raise DiskFullError unless the disk of a folder has `needed` bytes free."""
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise DiskFullError(
            f"The disk that holds {folder} is too full: {free // MEGABYTE:,} MB is free, and this "
            f"needs about {math.ceil(needed / MEGABYTE):,} MB. Free some space and try again. "
            "Finished work is kept."
        )
