"""Sets papers aside with a reason, and brings them back."""

from collections import Counter
from collections.abc import Iterable
from typing import Unpack

from ...core.advice import option
from ...core.errors import CiteloomError
from ...core.filters import Filters, describe, given
from ...graph.connection import Graph
from ...graph.edits.corrections import log_edit
from ...graph.edits.exclusions import Offer, apply_exclusion, decline, read_excluded, read_offers
from ...graph.edits.log import Details, Entry, next_number, read_entries
from ...graph.runs.layers import Layers
from ...graph.runs.reading import current_run
from ..runs.assign import assign_some
from ..runs.topics import clean_name, papers_in_words, require_topic, resolve_ids
from ..runs.upkeep import settling
from .correcting import EditReport
from .lookalikes import matching_papers

REASON_LENGTH = 1_000
LIKE_A_TOPIC = 20  # So many papers that are excluded by name, as with a lasso, have a subject.


def exclude(
    graph: Graph,
    papers: Iterable[str] | str = (),
    *,
    reason: str,
    retracted: bool = False,
    offered: bool = False,
    **filters: Unpack[Filters],
) -> EditReport:
    """Take papers out of runs, counts, the map and exports. They stay in the graph.

    A paper must meet all that is given: be among `papers`, be `retracted`, be `offered` for
    exclusion, and pass the filters.
    """
    reason, filters = clean_name(reason, REASON_LENGTH), given(filters)
    if not reason:
        raise CiteloomError(f"{option('reason')} is empty. Say why the papers are left out.")
    with settling(graph, "exclude papers"):
        named = resolve_ids(graph, papers)
        _require_choice(bool(named or retracted or offered or filters))
        lists = [[offer["paper"] for offer in read_offers(graph)]] if offered else []
        if retracted or filters:
            lists.append(matching_papers(graph, filters, retracted=retracted))
        chosen = sorted(_common(lists, named) - read_excluded(graph).keys())
        if not chosen:
            raise CiteloomError(
                "Nothing was excluded: no paper matches that is not excluded already."
            )
        topic = filters.get("topic")
        by_content = list(filters) == ["topic"] or (len(named) >= LIKE_A_TOPIC and not filters)
        is_rule = not (named or offered) and topic is None
        details = Details(
            topics=[] if topic is None else [topic],
            by_content=by_content and not retracted,
            filters={"retracted": retracted, **filters} if is_rule else None,
        )
        description = f"Excluded {_in_words(chosen, filters, retracted)}: {reason}"
        entry = Entry(
            next_number(graph), "exclude", _sentence(description), len(chosen), reason, details
        )
        log_edit(graph, entry, [], {})
        apply_exclusion(graph, entry.number, chosen)
        return EditReport.of(entry)


def include(
    graph: Graph,
    papers: Iterable[str] | str = (),
    *,
    reason: str | None = None,
    retracted: bool = False,
    everything: bool = False,
    **filters: Unpack[Filters],
) -> EditReport:
    """Bring back the excluded papers that meet all that is given, each to the place that it had.

    `reason` is the one that they were excluded for. A paper that a later run lacks is assigned.
    """
    filters = given(filters)
    with settling(graph, "include papers"):
        named, excluded = resolve_ids(graph, papers), read_excluded(graph)
        _require_choice(bool(named or reason or retracted or everything or filters))
        exclusions = {entry.number: entry for entry in read_entries(graph, ["exclude"])}
        lists = [list(excluded)]
        if reason:
            wanted = clean_name(reason, REASON_LENGTH)
            edits = {n for n, entry in exclusions.items() if entry.reason == wanted}
            lists.append([paper for paper, edit in excluded.items() if edit in edits])
        if (topic := filters.get("topic")) is not None:
            require_topic(graph, topic, may_have_ended=True)
            edits = {n for n, entry in exclusions.items() if entry.details.topics == [topic]}
            as_topic = [paper for paper, edit in excluded.items() if edit in edits]
            lists.append(as_topic + _last_seen_in(graph, topic))
        if (others := given(filters | {"topic": None})) or retracted:
            lists.append(matching_papers(graph, others, retracted=retracted, excluded=True))
        chosen = sorted(_common(lists, named))
        if not chosen:
            raise CiteloomError("Nothing was included: no excluded paper matches.")
        description = f"Included {_in_words(chosen, filters, retracted)} again."
        entry = Entry(next_number(graph), "include", description, len(chosen))
        log_edit(graph, entry, [], {})
        apply_exclusion(graph, entry.number, chosen)
        assign_some(graph, chosen)
        return EditReport.of(entry)


def exclusion_reasons(graph: Graph) -> dict[str, int]:
    """How many papers are excluded for each reason, the commonest first."""
    reasons = {entry.number: entry.reason or "" for entry in read_entries(graph, ["exclude"])}
    return dict(Counter(map(reasons.__getitem__, read_excluded(graph).values())).most_common())


def exclusion_offers(graph: Graph) -> list[Offer]:
    """The new papers that resemble an excluded topic, or match an exclusion's filters."""
    return read_offers(graph)


def decline_offers(graph: Graph, papers: Iterable[str] | str = ()) -> int:
    """Keep these offered papers, or all of them, and never offer them again. Returns how many."""
    with settling(graph, "keep papers"):
        offered = [offer["paper"] for offer in read_offers(graph)]
        kept = _common([offered], resolve_ids(graph, papers))
        decline(graph, kept)
        return len(kept)


def _require_choice(is_given: bool) -> None:
    if not is_given:
        raise CiteloomError(
            f"Say which papers: by id, or by a filter such as {option('topic', 3)} or "
            f"{option('years', '2009-2014')}."
        )


def _common(lists: list[list[str]], named: list[str]) -> set[str]:
    """The papers that are in every list, and among the named ones if any are named."""
    return set.intersection(*map(set, [*lists, named] if named else lists))


def _last_seen_in(graph: Graph, topic: int) -> list[str]:
    """The papers that the current run has in a topic, or would have if none were excluded."""
    if not (run := current_run(graph)):
        return []
    members = Layers.read(graph, run["id"], [topic]).corrected()
    return [paper for paper, its in zip(members.ids, members.topics, strict=True) if its == topic]


def _in_words(papers: list[str], filters: Filters, retracted: bool) -> str:
    conditions = ", ".join(filter(None, [describe(filters), "retracted" * retracted]))
    return papers_in_words(papers) + (f" ({conditions})" if conditions else "")


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
