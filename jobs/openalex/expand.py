"""Suggests the works that a corpus lacks, and loads those that the user accepts."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from ...core.advice import Step, advice
from ...core.errors import CiteloomError
from ...core.plurals import count
from ...core.progress import log, stage
from ...graph.connection import Graph
from ...graph.openalex import suggestions as stored
from ...graph.openalex.papers import KnownPaper, known_papers, read_texts, topic_members
from ...graph.openalex.replies import EXPANSION
from ...graph.openalex.suggestions import Suggestion
from ...graph.papers.identifiers import find_paper, resolve_id
from ...loaders.parsing.values import canonical_id, is_doi
from ...loaders.reading import pack_records
from ...loaders.records import FileReport, Record
from ...loaders.services.openalex_api import OpenAlex, OpenAlexError
from ...loaders.services.openalex_lookups import as_reference, ids_of, is_openalex_id
from ...loaders.storage.keys import SPECIFIC_TITLE, hash_of, id_hash, title_key
from ...loaders.storage.record_index import REMOVED
from ...loaders.versions.source import Source
from ..papers.load import LoadReport, store
from ..papers.stored_records import StoredRecords
from ..writing import writing
from .neighbours import Neighbours, ResumableCalls, find_neighbours
from .ranking import Candidate, rank

DEFAULT_LIMIT = 50
MOST_SEEDS = 2_000  # From a larger corpus or topic, a fixed sample of this size is followed.
SHORTLIST = 1_000  # The best-linked new works, whose titles and abstracts are read and ranked.
MOST_LOOKED_UP = 3_000  # Many of the best-linked works turn out to be in the corpus already.


def expand(
    graph: Graph,
    papers: Iterable[str] | str = (),
    *,
    topic: int | None = None,
    limit: int = DEFAULT_LIMIT,
) -> list[Suggestion]:
    """Find works that cite, or are cited by, these papers, this topic or else the whole corpus.

    They are stored as suggestions, best first. Nothing is loaded, except those of `papers` that
    are DOIs or OpenAlex ids which the workspace lacks.
    """
    names = [papers] if isinstance(papers, str) else list(papers)
    if names and topic is not None:
        raise CiteloomError("Give papers or a topic to start from, not both.")
    if not 1 <= limit <= SHORTLIST:
        raise CiteloomError(f"The limit is {limit}. Give 1 to {SHORTLIST:,}.")
    with writing(graph, "expand"), OpenAlex() as api:
        calls = ResumableCalls(graph, api)
        try:
            chosen = _load_named(graph, calls, names) if names else _members(graph, topic)
            corpus = list(known_papers(graph))
            seeds = _seeds(corpus, chosen)
            neighbours = find_neighbours(calls, seeds)
            works, in_corpus = _shortlist(graph, calls, neighbours, corpus)
        except OpenAlexError as error:
            raise CiteloomError(f"{error} The same search continues from here.") from error
        if not neighbours.seeds:
            raise CiteloomError(f"OpenAlex has none of the {len(seeds):,} papers to start from.")

        candidates = [Candidate(work, neighbours.linked(work.vendor_id)) for work in works]
        scores = rank(candidates, read_texts(graph, [seed.id for seed in seeds])) if works else []
        best = sorted(zip(scores, works, strict=True), key=lambda pair: -pair[0][0])[:limit]
        found = [
            (_suggestion(work, *score, neighbours), _citing_the_corpus(work, in_corpus))
            for score, work in best
        ]
        stored.replace_suggestions(graph, found, topic)
        calls.finish()
        return [suggestion for suggestion, _ in found]


def suggestions(graph: Graph, topic: int | None = None) -> list[Suggestion]:
    """The suggestions that wait for a decision, best first."""
    return stored.read_suggestions(graph, topic)


def accept(graph: Graph, ids: Iterable[str] | str) -> LoadReport:
    """Load suggested works, even ones that were refused. OpenAlex is not called."""
    with writing(graph, "accept"):
        records = _suggested(graph, ids)
        report = _load(graph, list(records.values()))
        stored.delete_suggestions(graph, records)
        return report


def refuse(graph: Graph, ids: Iterable[str] | str) -> int:
    """Never suggest these works again. Gives their number."""
    with writing(graph, "refuse"):
        records = _suggested(graph, ids)
        stored.mark_refused(graph, records)
        return len(records)


def _suggested(graph: Graph, ids: Iterable[str] | str) -> dict[str, Record]:
    wanted = [canonical_id(id_.strip()).upper() for id_ in ([ids] if isinstance(ids, str) else ids)]
    records = stored.read_records(graph, wanted)
    if unknown := [id_ for id_ in wanted if id_ not in records]:
        raise CiteloomError(
            f"Nothing was changed: no suggestion has the id {unknown[0]!r}. Give the ids in the "
            "list of suggestions, which start with W."
        )
    return records


def _load(graph: Graph, works: Sequence[Record]) -> LoadReport:
    file = FileReport(EXPANSION, "OpenAlex API")
    pages = pack_records((replace(work, id="") for work in works), file)
    return store(graph, [Source(EXPANSION, "", pages, [file])], LoadReport(), restore=True)


def _load_named(graph: Graph, calls: ResumableCalls, names: list[str]) -> set[str]:
    """The ids of the named papers, after loading those that only OpenAlex has."""
    absent = [canonical_id(name.strip()) for name in names if not find_paper(graph, name)]
    if unusable := [name for name in absent if not (is_doi(name) or is_openalex_id(name))]:
        resolve_id(graph, unusable[0])  # Raises the usual error.
    works: dict[str, Record] = {}
    for work in calls.look_up(dict.fromkeys(absent)):
        works.setdefault(work.id, work)
    if unknown := [name for name in absent if name not in works]:
        log.warning("OpenAlex does not have %s.", ", ".join(unknown))
    if works:
        added = _load(graph, list(works.values())).added
        log.warning("Loaded %s that you named.", count(added, "paper"))
    return set(filter(None, (find_paper(graph, name) for name in names)))


def _members(graph: Graph, topic: int | None) -> set[str] | None:
    """None stands for the whole corpus."""
    if topic is None:
        return None
    if members := topic_members(graph, topic):
        return members
    raise CiteloomError(f"No current topic has the number {topic}. {advice(Step.LIST_TOPICS)}")


def _seeds(corpus: list[KnownPaper], chosen: set[str] | None) -> list[KnownPaper]:
    among = [p for p in corpus if (not p.excluded if chosen is None else p.id in chosen)]
    if seeds := [paper for paper in among if paper.lookup_ids]:
        return sorted(seeds, key=lambda paper: hash_of(paper.id))[:MOST_SEEDS]
    raise CiteloomError(
        "There is no paper with a DOI or a PubMed id to start from. Give some DOIs."
    )


def _shortlist(
    graph: Graph, calls: ResumableCalls, neighbours: Neighbours, corpus: list[KnownPaper]
) -> tuple[list[Record], dict[str, Record]]:
    """The best-linked new works, and by OpenAlex id the corpus's own papers that were met."""
    ids = {id_ for paper in corpus for id_ in paper.lookup_ids}
    titles = {key for paper in corpus if len(key := title_key(paper.title)) >= SPECIFIC_TITLE}
    settled, removed = ids | stored.refused_ids(graph), _removed_papers(graph)
    open_works = (work for work in neighbours.most_linked_first() if work not in settled)
    new, in_corpus = [], dict(neighbours.seeds)
    with stage("Reading the best-linked works"):
        for work in calls.look_up(islice(open_works, MOST_LOOKED_UP)):
            if not ids.isdisjoint(ids_of(work)) or title_key(work.title) in titles:
                in_corpus[work.vendor_id] = work
            elif (
                work.title and not work.retracted and removed.isdisjoint(map(id_hash, ids_of(work)))
            ):
                new.append(work)
            if len(new) == SHORTLIST:
                break
    return new, in_corpus


def _removed_papers(graph: Graph) -> set[int]:
    """The hashed ids, DOIs and PubMed ids of the papers that the user took out."""
    records = StoredRecords(graph)
    if REMOVED not in records.sources:
        return set()
    keys = records.index_of(records.sources[REMOVED]).keys
    return {key for column in ("name", "doi", "other_id") for key in keys[column].tolist()}


def _citing_the_corpus(work: Record, in_corpus: dict[str, Record]) -> Record:
    """Papers from other databases are not known by OpenAlex's ids, so cite them in full."""
    return replace(
        work,
        references=[as_reference(in_corpus[id_]) for id_ in work.cites if id_ in in_corpus],
        cites=[id_ for id_ in work.cites if id_ not in in_corpus],
    )


def _suggestion(work: Record, score: float, topic: int | None, found: Neighbours) -> Suggestion:
    id_ = work.vendor_id
    links = {"cited by": found.cited_by.get(id_), "cites": found.citing.get(id_)}
    here = " and ".join(f"{verb} {len(papers):,}" for verb, papers in links.items() if papers)
    reason = f"{here} of your papers; {count(work.times_cited or 0, 'citation')} in all"
    return Suggestion(
        id=id_,
        title=work.title,
        year=work.year or None,
        doi=work.doi or None,
        topic=topic,
        reason=reason.capitalize(),
        score=score,
    )
