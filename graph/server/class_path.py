"""One small jar that names all of Neo4j's, with unsigned copies in place of the signed ones.

Java cannot archive a signed jar's classes, and checks its signature again at every start, which
takes a quarter of the time. The download has already been checked against a pinned sum.
"""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from filelock import FileLock

from .distribution import jar_folder

MANIFEST = "META-INF/MANIFEST.MF"
_SIGNATURE = re.compile(r"META-INF/[^/]+\.(SF|RSA|DSA|EC)")
_LINE = 70  # A manifest's lines have at most 72 bytes, and go on after a space.


def class_path() -> Path:
    """The jar is made on first use, and appears only when all that it names is there."""
    jars = jar_folder()
    path = jars / "launch" / "class-path.jar"
    path.parent.mkdir(exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            names = [_unsigned(jar, path.parent) for jar in sorted(jars.glob("*.jar"))]
            entry = f"Class-Path: {' '.join(names)}"
            lines = [entry[at : at + _LINE] for at in range(0, len(entry), _LINE)]
            draft = path.with_suffix(".draft")
            with ZipFile(draft, "w") as jar:
                jar.writestr(MANIFEST, "Manifest-Version: 1.0\n" + "\n ".join(lines) + "\n")
            draft.replace(path)
    return path


def _unsigned(jar: Path, folder: Path) -> str:
    """The path from `folder` to the jar or, if that is signed, to a copy that is made there."""
    with ZipFile(jar) as original:
        kept = [name for name in original.namelist() if not _SIGNATURE.fullmatch(name)]
        if len(kept) == len(original.namelist()):
            return f"../{jar.name}"
        with ZipFile(folder / jar.name, "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for name in kept:
                content = original.read(name)
                if name == MANIFEST:  # After its first section come the sums of all the files.
                    content = re.split(rb"\r?\n\r?\n", content)[0] + b"\r\n"
                copy.writestr(name, content)
    return jar.name
