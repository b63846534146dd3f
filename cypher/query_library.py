"""The analysts' library. Each query's opening comments describe it and its parameters."""

import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from . import FOLDER, query_text

_PARAMETER = re.compile(r"^// \$(\w+) \((integer|text)\)(?: = (\S+))?: (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    """`integer` or `text`."""
    required: bool
    default: Any
    description: str


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    description: str
    parameters: list[Parameter]
    text: str


@cache
def library() -> dict[str, LibraryQuery]:
    """The queries by name, in alphabetical order."""
    return {path.stem: _read(path.stem) for path in sorted(FOLDER.glob("library/*.cypher"))}


def _read(name: str) -> LibraryQuery:
    text = query_text(f"library/{name}")
    parameters = [
        Parameter(parameter, kind, not default, json.loads(default or "null"), description)
        for parameter, kind, default, description in _PARAMETER.findall(text)
    ]
    return LibraryQuery(name, text.splitlines()[0].removeprefix("// "), parameters, text)
