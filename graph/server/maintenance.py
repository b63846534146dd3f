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
from ..workspace import local_server, own_graph
from . import disk
from .local import LocalServer

MANIFEST = "citeloom.json"
# The transaction log makes the copy whole even if the server did not stop cleanly.
# Accounts are in the system database, so a backup holds no password.
PARTS = ("databases/neo4j", "transactions/neo4j")


def stop(folder: Path, *, force: bool = False) -> bool:
    """Stop the server, unless a job is writing. False if it was not running."""
    server = local_server(folder)
    running = server.process() is not None
    if running and not force:
        _require_idle(server)
    return server.stop() or running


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
            _paused(server),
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
    """Works on a broken database too, which stays in `data-before-restore` until the next time."""
    server = local_server(folder)
    home = server.home
    with _open_backup(file) as archive:
        if home.data.exists() and not replace:
            _require_empty(server)
        members = [member for member in archive.infolist() if member.filename.startswith(PARTS)]
        home.create()
        size = sum(member.file_size for member in members)
        disk.require_free(home.folder, size + disk.SERVER_RESERVE)
        with _paused(server), stage("Restoring"):
            home.settle_restore()
            try:
                archive.extractall(home.incoming_data, members)
                if home.data.exists():
                    shutil.rmtree(home.replaced_data, ignore_errors=True)
                    home.data.rename(home.replaced_data)
                home.incoming_data.rename(home.data)
            finally:
                home.settle_restore()


def _require_empty(server: LocalServer) -> None:
    try:
        server.start()
        with own_graph(server) as graph:
            totals = counts(graph)
        papers = totals["papers"] + totals["excluded"]
        held = f"{papers:,} papers" if papers else ""
    except DatabaseUnavailableError:
        held = "a database that cannot be opened"
    if held:
        raise CiteloomError(
            f"{server.home.folder.parent} holds {held}. Restore into a new --workspace, "
            "or add --force to replace what is there."
        )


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
def _paused(server: LocalServer) -> Iterator[None]:
    """Keep the server stopped for a block, but never stop it under a job."""
    running = server.process() is not None
    if running:
        _require_idle(server)
    keep_running = running and server.home.keep_running_file.exists()
    try:
        with server.held_stopped():
            yield
    finally:
        if running and not disk.is_nearly_full(server.home.folder):
            server.start(keep_running=keep_running)


def _require_idle(server: LocalServer) -> None:
    """No job can be writing to a server that has failed or does not answer."""
    with suppress(DatabaseUnavailableError, FileNotFoundError), own_graph(server) as graph:
        if job := running_job(graph):
            raise busy(job)
