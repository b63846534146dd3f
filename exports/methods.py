"""A paragraph for a paper's methods section. It claims only what the workspace shows."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis.field import Flow
from ..core.plurals import count
from .rows import Edit, Run
from .wording import listing

NAMED_SOURCES = 4
NAMED_EDITS = 8
SIMILARITIES = {
    "content": "content similarity, the cosine of their binary word vectors",
    "contextual": "contextual similarity, the mean cosine of each paper's binary word vector with "
    "those of the other's citation neighbours",
    "combined": "combined similarity, which weights the cosine of their binary word vectors by "
    "{content_weight:g} and the mean cosine with each other's citation neighbours by {rest:g}",
}
NAMES = {"python": "Python", "opentsne": "openTSNE", "neo4j": "the Neo4j driver"}
# The flow reports exclusions, and the memberships report pins.
REPORTED_ELSEWHERE = ("exclude", "include", "pin", "unpin")
RENAMING = ("rename", "rename_subtopic")


class Origin(NamedTuple):
    """How some papers came into a run."""

    via: str
    method: str | None
    papers: int


class Evidence(NamedTuple):
    """What any of the clustered papers have."""

    text: bool
    words: bool
    """The unnamed words of a LINQS corpus."""
    references: bool
    """To works outside the corpus."""


def corpus_sentences(flow: Flow, filters: str, chosen: int) -> Iterator[str]:
    """`filters` says in words which papers are `chosen`, or is empty."""
    if records := sum(flow.records.values()):
        sources = count(len(flow.records), "source")
        if len(flow.records) <= NAMED_SOURCES:
            sources = listing(list(flow.records))
        yield f"We loaded {count(records, 'record')} from {sources}."
    steps = [f"removed {count(flow.removed, 'record')}"] * bool(flow.removed)
    steps += [f"merged {count(flow.duplicates, 'duplicate')}"] * bool(flow.duplicates)
    if flow.excluded:
        reasons = "; ".join(f"{reason}: {papers:,}" for reason, papers in flow.excluded.items())
        steps.append(f"excluded {count(sum(flow.excluded.values()), 'paper')} ({reasons})")
    included = count(flow.included, "paper")
    yield f"We {listing(steps)}, which left {included}." if steps else f"The corpus has {included}."
    if flow.enriched:
        yield "We completed the records from OpenAlex."
    if filters:
        yield f"The results cover the {count(chosen, 'paper')} with {filters}."


def run_sentences(
    run: Run, origins: Sequence[Origin], evidence: Evidence, edits: Sequence[Edit], topics: int
) -> Iterator[str]:
    """`topics` is how many have papers now."""
    settings, versions = json.loads(run["settings"]), json.loads(run["versions"])
    placed = sum(origin.papers for origin in origins)
    yield (
        f"We grouped {count(placed, 'paper')} into {count(topics, 'topic')} with citeloom "
        f"{versions.pop('citeloom')} (method {run['method']}, seed {run['seed']}, run {run['id']} "
        f"of {run['created'][:10]})."
    )
    yield from _method(run, settings, evidence)
    if run["warm"]:
        yield f"The run started from the clusters of run {run.get('previous')}."
    if settings["stop_words"]:
        yield f"The added stop words were: {', '.join(settings['stop_words'])}."
    yield from _changes(run, origins)
    yield from _corrections(edits)
    if "nmi" in run and run["method"] != "labels":
        yield (
            f"When they were made, the clusters had an F-score of {run.get('f_score'):.3f}, "
            f"accuracy {run.get('accuracy'):.3f}, NMI {run['nmi']:.3f} and ARI "
            f"{run.get('ari'):.3f} against the known classes."
        )
    yield "The map is based on t-SNE, with papers drawn towards their cluster's centre."
    software = ", ".join(f"{NAMES.get(name, name)} {version}" for name, version in versions.items())
    yield f"The software was {software}."


def _method(run: Run, settings: dict, evidence: Evidence) -> Iterator[str]:
    if run["method"] == "labels":
        yield "The clusters are the papers' given labels."
        return
    if run["citations"]:
        yield f"The clustered papers had {count(run['citations'], 'citation')} between them."
    if run["method"] == "auto":
        yield from _default_method(run, evidence)
    else:
        weight = settings["content_weight"]
        measure = SIMILARITIES[run["method"]].format(content_weight=weight, rest=1 - weight)
        linkage = settings["linkage"].replace("ward", "Ward's")
        yield (
            f"Following Witsenburg, papers were compared by {measure}. They were merged by "
            f"{linkage} linkage; the dendrogram was cut where the wanted number of branches of "
            "real size remained, and smaller branches joined their most similar cluster."
        )
    chosen = "set by us" if settings["clusters"] else "chosen by citeloom"
    yield f"The number of clusters was {chosen}."


def _default_method(run: Run, evidence: Evidence) -> Iterator[str]:
    own = {
        "words": evidence.text or evidence.words,
        "references": evidence.references,
        "citation links": run["citations"],
    }
    links = {
        "citations": run["citations"],
        "shared references": evidence.references,
        "similar content": True,
    }
    features = listing([name for name, present in own.items() if present]) or "features"
    yield (
        f"Each paper's {features} were weighted by TF-IDF and reduced by latent semantic analysis."
    )
    if evidence.text and (model := run.get("model")):
        yield f"The result was joined with a vector of the text from the sentence model {model}."
    yield (
        f"Papers were linked by {listing([name for name, present in links.items() if present])}. "
        "The vectors were projected on the directions on which linked papers agree, and averaged "
        "over those links. The clusters come from a vote among k-means partitions of these vectors."
    )


def _changes(run: Run, origins: Sequence[Origin]) -> Iterator[str]:
    """What has happened to the run's papers since it was made."""
    by_hand = sum(origin.papers for origin in origins if origin.via == "user")
    clustered = sum(origin.papers for origin in origins if origin.via == "clustering")
    # A paper that was placed by hand may or may not be one of those that were clustered.
    if (gone := run["clustered"] - clustered - by_hand) > 0:
        number = f"{'at least ' * bool(by_hand)}{count(gone, 'more paper')}"
        yield f"The clustering also saw {number}, since removed, excluded or merged."
    for origin in origins:
        papers = f"{count(origin.papers, 'paper')} {'was' if origin.papers == 1 else 'were'}"
        if origin.via == "assignment":
            how = "Tong's CS2CS method" if origin.method == "cs2cs" else "a model of the clusters"
            yield f"Of those grouped, {papers} assigned afterwards, with {how}."
        elif origin.via == "user":
            yield f"Of those grouped, {papers} placed by hand."


def _corrections(edits: Sequence[Edit]) -> Iterator[str]:
    edits = [edit for edit in edits if edit.kind not in REPORTED_ELSEWHERE]
    if made := [edit.description.rstrip(".") for edit in edits if edit.kind not in RENAMING]:
        named = [text[0].lower() + text[1:] for text in made[:NAMED_EDITS]]
        more = f"; and {len(made) - len(named):,} more" if len(made) > len(named) else ""
        yield f"We made {count(len(made), 'correction')} by hand: {'; '.join(named)}{more}."
    if len(made) < len(edits):
        yield "We chose some of the names ourselves."
