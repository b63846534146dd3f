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
    """Before its first use, a database must have none of our labels.

    Other people's nodes may arrive later. Most queries pass them over by their properties, and
    the few labels for which that is not so are checked every time.
    """
    labels = set(graph.read("ownership/labels")[0]["labels"])
    if "Citeloom" in labels:
        clashes = graph.read("ownership/foreign_labels")[0]["labels"]
    else:
        clashes = labels & our_labels()
    if clashes:
        raise CiteloomError(
            f"The database {graph.address.database!r} at {graph.address.uri} holds nodes that "
            f"citeloom did not make, with labels that it uses: {', '.join(sorted(clashes))}. "
            "Nothing was changed. Give those nodes other labels, or name another database in "
            "CITELOOM_NEO4J_DATABASE, or unset CITELOOM_NEO4J_URI for a server of citeloom's own."
        )
