"""Tells one state of citeloom's code from another, which its version number may not."""

from collections.abc import Iterable
from pathlib import Path

from xxhash import xxh3_64


def code_hash(folders: Iterable[str]) -> str:
    """Of the Python and Cypher files in these of citeloom's folders. The same on any system."""
    root, code = Path(__file__).parents[1], xxh3_64()
    for folder in folders:
        files = (file for kind in ("*.py", "*.cypher") for file in (root / folder).rglob(kind))
        for file in sorted(files, key=Path.as_posix):
            code.update(file.read_text("utf-8").encode())
    return code.hexdigest()
