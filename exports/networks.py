"""Networks as VOSviewer JSON and as GraphML, written piece by piece."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from scipy.sparse import csr_array, triu

from ..analysis.field import NO_TOPIC, Topic
from ..analysis.networks import NO_TOPIC_COLOUR, Network
from ..core.errors import CiteloomError
from .citations import doi_url
from .rows import Cluster, Counts, Paper
from .tables import flat

VOSVIEWER_CLUSTERS = 1_000
LABEL_LENGTH = 40
LINK_COLUMNS = ("source", "target", "together", "association_strength")
GRAPHML_SCALE = 1_000  # Gephi's units are about a pixel.
PAPER_TYPES = {
    "string": "label title authors venue doi topic_name subtopic via color",
    "int": "topic year citations times_cited",
    "double": "score x y",
}
NODE_TYPES = {
    "string": "label description doi topic_name color",
    "int": "topic weight",
    "double": "x y",
}
LINK_TYPES = {"int": "weight", "double": "association_strength"}
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Attributes = Mapping[str, Any]


def suits_vosviewer(clusters: Sequence[Counts]) -> bool:
    return sum(c["size"] for c in clusters) >= 3 and len(clusters) <= VOSVIEWER_CLUSTERS


def citations_vosviewer(
    clusters: Sequence[Cluster], papers: Iterable[Paper], citations: csr_array
) -> Iterator[str]:
    """`citations` run from citing to cited, in the order of `papers`."""
    if not suits_vosviewer(clusters):
        raise CiteloomError(
            f"VOSviewer takes 3 or more papers in up to {VOSVIEWER_CLUSTERS:,} clusters, and these "
            f"are {citations.shape[0]:,} in {len(clusters):,}. Export GraphML instead."
        )
    links = _entries(csr_array(triu(citations + citations.T)))
    return _vosviewer(clusters, map(_paper_item, papers), links)


def _paper_item(paper: Paper) -> Attributes:
    place = paper["memberships"][0]
    facts = [paper["title"], flat(paper["authors"]), paper["venue"], paper["year"]]
    facts += [f"Topic {place['topic']}: {place['topic_name']}", f"Id: {paper['id']}"]
    return {
        "label": _label(paper),
        "description": "<br>".join(escape(str(fact)) for fact in facts if fact),
        "x": place["x"],
        "y": place["y"],
        "cluster": place["topic"],
        "weights": {"Citations": paper["citations"]},
        "scores": {"Fit": place["score"]} | ({"Year": paper["year"]} if paper["year"] else {}),
        "url": paper["doi"] and doi_url(paper["doi"]),
    }


def network_vosviewer(network: Network) -> Iterator[str]:
    """The strengths are plain counts, since VOSviewer normalises them itself."""
    items = [
        {
            "label": node.label,
            "description": escape(node.description),
            "x": x,
            "y": y,
            "cluster": node.topic or NO_TOPIC,
            "weights": {network.unit.capitalize(): node.weight},
            "url": node.doi and doi_url(node.doi),
        }
        for node, (x, y) in zip(network.nodes, network.positions.tolist(), strict=True)
    ]
    topics = list(network.topics)
    if any(node.topic is None for node in network.nodes):
        name, colour = "No topic", NO_TOPIC_COLOUR
        topics.append(Topic(topic=NO_TOPIC, name=name, colour=colour, terms=[], central_papers=[]))
    links = ((link.source, link.target, link.together) for link in network.links)
    return _vosviewer(topics, items, links)


def _vosviewer(
    topics: Sequence[Topic], items: Iterable[Attributes], links: Iterable[tuple[int, int, int]]
) -> Iterator[str]:
    """An item's `cluster` is its topic. Links name items by their places."""
    numbers = [t["topic"] or max(t["topic"] for t in topics) + 1 for t in topics]
    if max(numbers) > VOSVIEWER_CLUSTERS:
        numbers = range(1, len(topics) + 1)
    number_of = {topic["topic"]: number for topic, number in zip(topics, numbers, strict=True)}
    labels = [{"cluster": number_of[t["topic"]], "label": t["name"]} for t in topics]
    colours = [{"cluster": number_of[t["topic"]], "color": t["colour"]} for t in topics]
    config = {"color_schemes": {"cluster_colors": colours}}
    yield f'{{"config": {json.dumps(config)},\n"network": {{"clusters": {json.dumps(labels)}'
    yield from _json_list(
        "items",
        (
            {"id": at, **item, "cluster": number_of[item["cluster"]]}
            for at, item in enumerate(items, 1)
        ),
    )
    yield from _json_list(
        "links", ({"source_id": a + 1, "target_id": b + 1, "strength": n} for a, b, n in links)
    )
    yield "}}\n"


def _json_list(name: str, values: Iterable[Attributes]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for place, value in enumerate(values):
        known = {key: entry for key, entry in value.items() if entry is not None}
        yield (",\n" if place else "\n") + json.dumps(known)
    yield "]"


def citations_graphml(
    clusters: Sequence[Cluster], papers: Iterable[Paper], citations: csr_array
) -> Iterator[str]:
    colours = {cluster["topic"]: cluster["colour"] for cluster in clusters}

    def node(paper: Paper) -> Attributes:
        place = paper["memberships"][0]
        return {**paper, **place, "label": _label(paper), "color": colours[place["topic"]]}

    edges = ((citing, cited, {}) for citing, cited, _ in _entries(citations))
    return _graphml("directed", PAPER_TYPES, map(node, papers), {}, edges)


def network_graphml(network: Network) -> Iterator[str]:
    names = {topic["topic"]: topic["name"] for topic in network.topics}
    places = (GRAPHML_SCALE * network.positions).round(1).tolist()
    nodes = (
        node._asdict()
        | {"id": f"n{at}", "topic_name": names.get(node.topic or NO_TOPIC), "color": colour}
        | {"x": places[at][0], "y": places[at][1]}
        for at, (node, colour) in enumerate(zip(network.nodes, network.colours, strict=True))
    )
    edges = (
        (a, b, {"weight": together, "association_strength": association})
        for a, b, together, association, _ in network.links
    )
    return _graphml("undirected", NODE_TYPES, nodes, LINK_TYPES, edges)


def _graphml(
    direction: str,
    node_types: Mapping[str, str],
    nodes: Iterable[Attributes],
    edge_types: Mapping[str, str],
    edges: Iterable[tuple[int, int, Attributes]],
) -> Iterator[str]:
    """The types give each one's attribute names. Edges name nodes by their places."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    keys: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    for owner, prefix, types in (("node", "", node_types), ("edge", "edge_", edge_types)):
        for type_, names in types.items():
            for name in names.split():
                key = keys[owner][name] = prefix + name
                yield f'<key id="{key}" for="{owner}" attr.name="{name}" attr.type="{type_}"/>\n'

    def data(owner: str, values: Attributes) -> str:
        known = ((key, values[name]) for name, key in keys[owner].items())
        return "".join(f'<data key="{key}">{_xml(v)}</data>' for key, v in known if v is not None)

    yield f'<graph edgedefault="{direction}">\n'
    ids = []
    for node in nodes:
        ids.append(_xml(node["id"]))
        yield f'<node id="{ids[-1]}">{data("node", node)}</node>\n'
    for source, target, values in edges:
        yield f'<edge source="{ids[source]}" target="{ids[target]}">{data("edge", values)}</edge>\n'
    yield "</graph>\n</graphml>\n"


def citation_rows(ids: Sequence[str], citations: csr_array) -> Iterator[tuple[str, str]]:
    return ((ids[citing], ids[cited]) for citing, cited, _ in _entries(citations))


def link_rows(network: Network) -> list[tuple[str, str, int, float]]:
    """As LINK_COLUMNS, the most frequent pair first."""
    names = [node.description for node in network.nodes]
    links = sorted(network.links, key=lambda link: -link.together)
    return [(names[a], names[b], together, strength) for a, b, together, strength, _ in links]


def _entries(links: csr_array) -> Iterator[tuple[int, int, int]]:
    for row in range(links.shape[0]):
        span = slice(links.indptr[row], links.indptr[row + 1])
        for column, value in zip(
            links.indices[span].tolist(), links.data[span].tolist(), strict=True
        ):
            yield row, column, value


def _label(paper: Paper) -> str:
    """Short enough to draw: the first author, else the start of the title, and the year."""
    name = paper["authors"][0].split(",")[0] if paper["authors"] else paper["title"] or paper["id"]
    name = name if len(name) <= LABEL_LENGTH else name[: LABEL_LENGTH - 1] + "…"
    return f"{name} ({paper['year']})" if paper["year"] else name


def _xml(value: Any) -> str:
    return escape(_NOT_XML.sub(" ", str(flat(value))))
