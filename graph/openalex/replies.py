"""OpenAlex's replies, each stored as it arrives, so that an interrupted job repeats one call.

They are no source of papers yet. The job that asked for them makes one when it ends.
"""

import time
import uuid
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field

from msgspec import msgpack

from ...loaders.records import Record
from ..connection import Graph, Transaction, batches

ENRICHMENT = "openalex-enrich"
"""The source that holds what `enrich` adds to papers."""
EXPANSION = "openalex-expand"
"""The source that holds the papers that came in through `expand`."""

DELETE_BATCH = 100


@dataclass(frozen=True)
class Reply:
    """The facts about a reply. Its works are read apart, since they are large."""

    source: str
    """The name of the source that its works go into."""
    kind: str = ""
    """Tells the replies for one source apart, as their job sees fit."""
    asked: list[str] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    """The ids among `asked` that OpenAlex knew."""
    next_cursor: str = ""
    time: float = field(default_factory=time.time)
    """When it came, in seconds since 1970."""
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


def write_reply(tx: Transaction, reply: Reply, works: Sequence[Record]) -> None:
    tx.run("openalex/write_reply", reply=asdict(reply), works=zlib.compress(msgpack.encode(works)))


def save_reply(graph: Graph, reply: Reply, works: Sequence[Record]) -> None:
    graph.transaction(lambda tx: write_reply(tx, reply, works))


def read_replies(graph: Graph, source: str) -> list[Reply]:
    """Newest first."""
    return [Reply(**row["reply"]) for row in graph.read("openalex/replies", source=source)]


def has_replies(graph: Graph, source: str) -> bool:
    return graph.one("openalex/any_reply", source=source) is not None


def read_works(graph: Graph, reply: Reply) -> list[Record]:
    packed = graph.read("openalex/reply_works", id=reply.id)[0]["works"]
    return msgpack.decode(zlib.decompress(packed), type=list[Record])


def delete_replies(graph: Graph, replies: Iterable[Reply]) -> None:
    for batch in batches(replies, DELETE_BATCH):
        graph.write("openalex/delete_replies", ids=[reply.id for reply in batch])
