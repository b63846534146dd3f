"""Files fetched once, checked against a SHA-256 sum, and kept in the user's cache."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    named = os.environ.get("CITELOOM_CACHE_DIR")
    return Path(named).resolve() if named else platformdirs.user_cache_path("citeloom")


def download(
    url: str, sha256: str, target: Path, *, timeout: float | tuple[float, float], retries: int = 0
) -> None:
    """Fetch a file unless it is there. It appears only once it is whole and checked.

    Raises OSError when the address cannot be reached, and ValueError for a wrong sum.
    """
    import pooch

    pooch.get_logger().disabled = True
    name = target.name
    files = pooch.Pooch(target.parent, "", {name: f"sha256:{sha256}"}, {name: url}, retries)
    downloader = pooch.HTTPDownloader(timeout=timeout, chunk_size=1 << 16)
    files.fetch(name, downloader=downloader)  # pyright: ignore[reportArgumentType]
