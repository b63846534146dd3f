"""Finds or downloads the demo's corpus: the LINQS Cora, with titles and abstracts."""

import os
from pathlib import Path

from ...core.downloads import cache_folder, download
from ...core.errors import CiteloomError
from ...core.progress import log, stage

COPY = (
    "https://raw.githubusercontent.com/MinghoKwok/Graph_Agentic_Network/"
    "628d8635f8b60c2b44ba3e606d56ecbc769d4319/data/cora"
)
# Each file's SHA-256 sum and addresses. The first file is enough for a demo without text.
FILES = {
    "cora.tgz": (
        "0d4ed463d1627bb7f3e8420effe8f5545fd492ae8f88dab44ce86cee7b26d7e8",
        ["https://linqs-data.soe.ucsc.edu/public/lbc/cora.tgz", f"{COPY}/cora.tgz"],
    ),
    "node_info.csv": (
        "991487cfee4eb8fa620091723e1d8642c36871a4a1386769fcb578934095c15e",
        [f"{COPY}/node_info.csv"],
    ),
}
TIMEOUT_SECONDS = 3


def demo_files() -> list[Path]:
    """The files that could be had: both, the archive alone, or none."""
    if named := os.environ.get("CITELOOM_DATA_DIR"):
        folder = Path(named)
        if not (folder / "cora.tgz").exists():
            raise CiteloomError(
                f"CITELOOM_DATA_DIR is {folder}, which has no cora.tgz. Put {' and '.join(FILES)} "
                "there, or unset the variable to download them."
            )
        return [folder / name for name in FILES if (folder / name).exists()]
    files = []
    for name in FILES:
        target = cache_folder() / "cora" / name
        if not (target.exists() or _download(target, *FILES[name])):
            log.warning(
                "Could not download %s, so the demo uses Cora without titles and abstracts. "
                "To get them, set CITELOOM_DATA_DIR to a folder with %s.",
                *(name, " and ".join(FILES)),
            )
            break
        files.append(target)
    return files


def _download(target: Path, sha256: str, addresses: list[str]) -> bool:
    with stage(f"Downloading {target.name}"):
        for url in addresses:
            try:
                download(url, sha256, target, timeout=TIMEOUT_SECONDS)
            except (OSError, ValueError):
                continue
            return True
    return False
