"""Keeps citeloom out of a database in which it could mistake someone else's nodes for its own."""

import re

from ..core.errors import CiteloomError
from ..cypher import FOLDER
from .connection import Graph

# A label as in `(p:Paper:Excluded)`. Relationship types are in capitals, so they do not match.
_LABEL = re.compile(r"(?<=[\w(]):([A-Z][a-z]\w*)")


def our_labels() -> set[str]:
    """Every label that citeloom's queries name."""
    texts = (file.read_text("utf-8") for file in FOLDER.rglob("*.cypher"))
    return {label for text in texts for label in _LABEL.findall(text)}


def refuse_clashes(graph: Graph) -> None:
    """Refuse a database that citeloom has not used yet, if its nodes have any of our labels."""
    labels = set(graph.read("ownership/labels")[0]["labels"])
    if "Citeloom" not in labels and (clashes := labels & our_labels()):
        raise CiteloomError(
            f"The database {graph.address.database!r} at {graph.address.uri} holds nodes that "
            f"citeloom did not make, with labels that it uses: {', '.join(sorted(clashes))}. "
            "Nothing was changed. Name an empty database in CITELOOM_NEO4J_DATABASE, or unset "
            "CITELOOM_NEO4J_URI to give the workspace a server of its own."
        )
