"""Work that stops a workspace's own server: backing up, restoring, and stopping itself."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...core.errors import CiteloomError, DatabaseUnavailableError
from ...core.progress import stage
from ..lease import busy, running_job
from ..schema import SCHEMA_VERSION, check_version
from ..status import counts
from ..workspace import connect, local_server
from .local import LocalServer

MANIFEST = "citeloom.json"
# The transaction log makes the copy whole even if the server did not stop cleanly.
# Accounts are in the system database, so a backup holds no password.
PARTS = ("databases/neo4j", "transactions/neo4j")


def stop(folder: Path, *, force: bool = False) -> bool:
    """Stop the server, unless a job is writing. False if it was not running."""
    server = local_server(folder)
    if server.process() and not force:
        with suppress(DatabaseUnavailableError):
            _require_idle(folder)
    return server.stop()


def backup(folder: Path, file: Path) -> None:
    server = local_server(folder)
    if not (server.home.data / PARTS[0]).exists():
        raise CiteloomError(f"There is no database in {folder}. Name another with --workspace.")
    if file.exists():
        raise CiteloomError(f"{file} exists already. Name a new file for the backup.")
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.partial")
    data = server.home.data
    try:
        with (
            _paused(server, folder),
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            archive.writestr(MANIFEST, json.dumps({"schema_version": SCHEMA_VERSION}))
            files = [path for part in PARTS for path in (data / part).rglob("*")]
            with stage("Backing up", len(files)) as advance:
                for path in files:
                    archive.write(path, path.relative_to(data))
                    advance(1)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def restore(folder: Path, file: Path, *, replace: bool = False) -> None:
    """The database that was there stays in `data-before-restore` until the next restore."""
    server = local_server(folder)
    data = server.home.data
    with _open_backup(file) as archive:
        if data.exists() and not replace:
            with connect(folder) as graph:
                if papers := counts(graph)["papers"]:
                    raise CiteloomError(
                        f"{folder} holds {papers:,} papers. Restore into a new --workspace, "
                        "or add --force to replace them."
                    )
        incoming, outgoing = data.with_name("data-restoring"), data.with_name("data-before-restore")
        with _paused(server, folder), stage("Restoring"):
            shutil.rmtree(incoming, ignore_errors=True)
            archive.extractall(incoming, [n for n in archive.namelist() if n.startswith(PARTS)])
            if data.exists():
                shutil.copytree(data, incoming, dirs_exist_ok=True, ignore=lambda *_: ["neo4j"])
                shutil.rmtree(outgoing, ignore_errors=True)
                data.rename(outgoing)
            incoming.rename(data)


@contextmanager
def _open_backup(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            check_version(json.loads(archive.read(MANIFEST))["schema_version"], str(file))
            archive.getinfo(f"{PARTS[0]}/neostore")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, json.JSONDecodeError) as error:
        raise CiteloomError(
            f"{file} is damaged or is no citeloom backup ({error}). Nothing was changed. "
            "Name a file that `citeloom db backup` wrote."
        ) from error


@contextmanager
def _paused(server: LocalServer, folder: Path) -> Iterator[None]:
    """Keep the server stopped for a block, but never stop it under a job."""
    running = server.process() is not None
    if running:
        _require_idle(folder)
    keep_running = running and server.home.keep_running_file.exists()
    try:
        with server.held_stopped():
            yield
    finally:
        if running:
            server.start(keep_running=keep_running)


def _require_idle(folder: Path) -> None:
    with connect(folder) as graph:
        if job := running_job(graph):
            raise busy(job)
