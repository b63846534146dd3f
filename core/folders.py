"""Folders for what other accounts on the machine must not read."""

from pathlib import Path


def private_folder(folder: Path) -> Path:
    """Make a folder that only its owner can open and that git ignores, or make it so now."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    if not (ignore := folder / ".gitignore").exists():
        ignore.write_text("*\n")
    return folder
