"""Finds the files under a path, and opens archives as streams of files."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from xxhash import xxh3_128

from .. import limits
from .streams import Budget, File, StreamError, plain_errors

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"


def list_inputs(path: Path) -> list[Path]:
    """The files under a path, without hidden ones.

    The folder of McCallum's Cora is one input, since its files make sense only together.
    """
    try:
        if not path.is_dir() or ((path / "papers").is_file() and (path / "extractions").is_dir()):
            return [path]
        children = sorted(child for child in path.iterdir() if not _is_hidden(child.name))
        # Skip links to folders, which could lead in a circle, and citeloom's own workspaces.
        folders = [c for c in children if c.is_dir() and not (c.is_symlink() or _is_workspace(c))]
        return [c for c in children if c.is_file()] + [f for c in folders for f in list_inputs(c)]
    except OSError:
        return [path]  # The error recurs when the path is read, and is reported then.


def content_hash(path: Path) -> str:
    digest = xxh3_128()
    with plain_errors():
        for file in _files_of(path):
            limits.check_size(file.stat().st_size, limits.FILE_BYTES, "the file")
            with file.open("rb") as stream:
                while chunk := stream.read(limits.MB):
                    digest.update(chunk)
    return digest.hexdigest()


def open_files(path: Path) -> Iterator[File]:
    """The file itself, or each file in an archive or in McCallum's folder."""
    with plain_errors():
        for file in _files_of(path):
            name = file.relative_to(path.parent).as_posix()
            limit = limits.unpacked_limit(file.stat().st_size)
            with file.open("rb") as stream:
                opened = File(name, stream)
                if opened.head_bytes.startswith((_GZIP, _ZIP)) or _is_tar(opened):
                    _check_unpacked_size(opened, limit)
                    stream.seek(0)
                    opened = File(name, stream)
                yield from _unpacked(opened, Budget(limit))


def _check_unpacked_size(archive: File, limit: int) -> None:
    """Unpack without parsing, which is far quicker. gzip states no size that can be trusted."""
    for file in _unpacked(archive, Budget(limit)):
        while file.stream.read(limits.MB):
            pass


def _is_tar(file: File) -> bool:
    return file.head_bytes[257:262] == b"ustar"


def _files_of(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for child in sorted(path.iterdir()) for file in list_inputs(child)]
    if path.exists() and not path.is_file():
        raise StreamError("it is a pipe or a device. Save its content as a file, and load that.")
    return [path]


def _unpacked(file: File, budget: Budget, depth: int = 0) -> Iterator[File]:
    if file.head_bytes.startswith(_GZIP):
        members = iter([(file.name, cast(IO[bytes], gzip.GzipFile(fileobj=file.stream)))])
    elif _is_tar(file):
        members = _tar_members(file)
    elif file.head_bytes.startswith(_ZIP):
        data = file.data(limits.FILE_BYTES)
        archive = zipfile.ZipFile(io.BytesIO(data))
        Budget(budget.limit, budget.spent).spend(sum(i.file_size for i in archive.infolist()))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            # A workbook or other office document is a zip file too, but is read whole.
            yield File(file.name, io.BytesIO(data))
            return
        members = _zip_members(file.name, archive)
    else:
        yield file
        return
    if depth > limits.ARCHIVE_DEPTH:
        raise StreamError("it holds archives within archives. Unpack it, and load the files.")
    for name, stream in members:
        if not any(map(_is_hidden, name.removeprefix(file.name).split("/"))):
            # A tar's members were counted already, when the layer around it was unpacked.
            metered = None if isinstance(stream, tarfile.ExFileObject) else budget
            yield from _unpacked(File(name, stream, metered), budget, depth + 1)


def _tar_members(file: File) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=file.stream, mode="r|") as archive:
        for member in archive:
            if member.isreg() and not member.issparse() and (stream := archive.extractfile(member)):
                yield f"{file.name}/{member.name.removeprefix('./')}", stream
    while file.stream.read(limits.MB):  # Read on: gzip verifies its checksum at the end.
        pass


def _zip_members(name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, IO[bytes]]]:
    for member in archive.infolist():
        if member.is_dir():
            continue
        try:
            stream = archive.open(member)
        except (RuntimeError, NotImplementedError) as error:
            raise StreamError(
                f"{member.filename} has a password or an unusual compression. Unpack the "
                "archive yourself, and load the files."
            ) from error
        yield f"{name}/{member.filename}", stream


def _is_hidden(name: str) -> bool:
    """Dot files, and what macOS, Windows and Office leave beside a user's files."""
    hidden = name.startswith((".", "~$")) and name not in (".", "..")
    return hidden or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _is_workspace(folder: Path) -> bool:
    return (folder / "neo4j-home").is_dir()
