"""Neo4j's jars. They are GPL, so they are downloaded on first use and never bundled."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from ...core.downloads import cache_folder, download
from ...core.errors import DatabaseUnavailableError
from ...core.progress import stage

VERSION = "5.26.30"
# The runtime class path of org.neo4j:neo4j, in the format of sha256sum.
JAR_LIST = Path(__file__).with_name("neo4j-jars.txt")
RETRIES = 2


def jar_folder() -> Path:
    """The folder of the server's jars, after fetching any that it lacks."""
    folder = cache_folder() / f"neo4j-{VERSION}"
    jars = [line.split() for line in JAR_LIST.read_text().splitlines()]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        missing = [(sha256, path) for sha256, path in jars if not _target(folder, path).exists()]
        if missing:
            _download_all(missing, folder)
    return folder


def _target(folder: Path, path: str) -> Path:
    return folder / path.rpartition("/")[2]


def _download_all(jars: list[tuple[str, str]], folder: Path) -> None:
    import jgo

    central = jgo.MAVEN_CENTRAL_URL  # pyright: ignore[reportPrivateImportUsage]
    repository = (os.environ.get("CITELOOM_MAVEN_URL") or central).rstrip("/")
    pool = ThreadPoolExecutor(8)
    try:
        with stage(f"Downloading Neo4j {VERSION}, once (about 120 MB)", len(jars)) as advance:
            for _ in pool.map(lambda jar: _download(repository, jar[0], jar[1], folder), jars):
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)


def _download(repository: str, sha256: str, path: str, folder: Path) -> None:
    url = f"{repository}/{path}"
    try:
        download(url, sha256, _target(folder, path), timeout=(10, 120), retries=RETRIES)
    except (OSError, ValueError) as error:
        raise DatabaseUnavailableError(
            f"Could not download {url}: {error}\nTry again to resume, or "
            "set CITELOOM_MAVEN_URL to a mirror, or CITELOOM_NEO4J_URI to your own server."
        ) from error
