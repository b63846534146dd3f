"""Loads OpenAlex searches, continues them after an interruption, and refreshes them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from ...core.advice import Step, advice, option
from ...core.errors import CiteloomError
from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.openalex.replies import Reply, delete_replies, read_replies, read_works
from ...graph.papers.openalex_searches import Search, read_searches, write_progress
from ...loaders.formats.openalex import SELECT, openalex_record
from ...loaders.limits import usable
from ...loaders.parsing.values import clean
from ...loaders.reading import pack_records
from ...loaders.records import FileReport, Record
from ...loaders.services.openalex_api import BadQueryError, OpenAlex, OpenAlexError, WorksPage
from ...loaders.versions.source import Source
from ..writing import writing
from .load import LoadReport, store

DEFAULT_LIMIT = 5_000  # Half of what a day's budget buys in search calls without a key.
INDEXING_DELAY = timedelta(days=90)


def fetch(
    graph: Graph,
    search: str = "",
    *,
    filter: str = "",
    limit: int | None = None,
    full_text: bool = False,
) -> LoadReport:
    """Load up to `limit` works, and remember the query. Asked again, it adds what is new.

    The words are sought in titles and abstracts, or with `full_text` in the papers' bodies too.
    """
    search, filter = clean(search), clean(filter)
    if not (search or filter):
        raise CiteloomError(f"Give some words to search for, or a {option('filter')}.")
    if limit is not None and limit < 1:
        raise CiteloomError(f"The limit is {limit}. Give 1 or more.")
    name = "openalex:" + " ".join(part for part in (search, filter and f"[{filter}]") if part)
    with writing(graph, "fetch"):
        saved = next((s for s in read_searches(graph) if s.name == name), None)
        limit = limit or (saved.limit if saved else DEFAULT_LIMIT)
        wants_older_works = saved and saved.gave_all and limit > saved.limit
        if saved and saved.full_text == full_text and not wants_older_works:
            return _run(graph, [replace(saved, limit=limit)])
        return _run(graph, [Search(name, search, filter, limit, full_text=full_text)])


def refresh(graph: Graph) -> LoadReport:
    """Continue or refresh every saved search. One that fails is in the report's `failed`."""
    with writing(graph, "fetch"):
        return _run(graph, read_searches(graph))


def _run(graph: Graph, searches: list[Search]) -> LoadReport:
    report, sources, used = LoadReport(), [], []
    with OpenAlex() as api:
        for search in searches:
            file, failure = FileReport(search.name, "OpenAlex API"), None
            try:
                _download(graph, api, _next_pass(search), file)
            except OpenAlexError as error:
                failure = error
            replies = read_replies(graph, search.name)
            if failure:
                next_step = f" {advice(Step.FETCH_AGAIN)}" if replies else ""
                report.failed.append(f"{search.name}: {failure}{next_step}")
            if replies:
                pages = pack_records(_newest_records(graph, replies), file)
                sources.append(Source(search.name, "", pages, [file]))
                used += replies
    store(graph, sources, report)
    delete_replies(graph, used)
    return report


def _next_pass(search: Search) -> Search:
    """Continue an unfinished pass, or begin one that selects as the first did.

    If the limit cut the search short, that is its best matches again. If the search gave all its
    works, only recent ones can be missing, which takes fewer calls.
    """
    today = datetime.now(UTC).date().isoformat()
    sorted_by_date = search.since and not search.gave_all  # A pass that version 0.1 began.
    if search.cursor and search.read < search.limit and not sorted_by_date:
        return replace(search, started=search.started or today)
    since = ""
    if search.gave_all:
        # Works are indexed late, and one known only by its year is dated 1 January.
        since = f"{(date.fromisoformat(search.started) - INDEXING_DELAY).year}-01-01"
    return replace(search, cursor="*", read=0, since=since, started=today)


def _download(graph: Graph, api: OpenAlex, search: Search, report: FileReport) -> None:
    """Store each page together with the cursor that follows it."""
    total = 0
    with stage(f"Fetching {search.name}", search.limit - search.read) as advance:
        for page in _pages(api, search):
            records = list(_records(page, search.read, report))
            search.cursor, search.read = page.next_cursor, search.read + len(page.works)
            total = page.total
            if not search.since and (not search.cursor or search.read >= total > 0):
                search.gave_all = True
            write_progress(graph, search, Reply(search.name), records)
            advance(len(page.works))
    if search.cursor and total > search.read:
        window = f" since {search.since}" if search.since else ""
        report.notes.append(
            f"stopped at the limit of {search.limit:,} of {total:,} works{window}. For more, "
            f"give a higher {option('limit')}."
        )


def _pages(api: OpenAlex, search: Search) -> Iterator[WorksPage]:
    """The caller moves `search` on after each page. If a saved cursor has expired, start again."""
    resumed = search.cursor != "*"
    while search.cursor and search.read < search.limit:
        try:
            yield api.page(_query(search), SELECT, search.cursor, search.limit - search.read)
        except BadQueryError:
            if not resumed:
                raise
            search.cursor, search.read = "*", 0
        resumed = False


def _query(search: Search) -> dict[str, str]:
    filters = [part for part in search.filter.split(",") if part]
    if search.since:
        own = [part for part in filters if part.startswith("from_publication_date:")]
        latest = max([*own, f"from_publication_date:{search.since}"])
        filters = [*(part for part in filters if part not in own), latest]
    parameter = "search" if search.full_text else "search.title_and_abstract"
    if "*" in search.search or "?" in search.search:
        parameter += ".exact"  # OpenAlex takes wildcards only where it does not stem the words.
    query = {parameter: search.search, "filter": ",".join(filters)}
    return {name: value for name, value in query.items() if value}


def _records(page: WorksPage, before: int, report: FileReport) -> Iterator[Record]:
    for number, work in enumerate(page.works, before + 1):
        record = openalex_record(work)
        if usable(record, report, f"work {number}"):
            yield record


def _newest_records(graph: Graph, replies: list[Reply]) -> Iterator[Record]:
    """A pass that had to start again has read some works twice."""
    seen = set()
    for reply in replies:
        for record in read_works(graph, reply):
            if not (record.vendor_id and record.vendor_id in seen):
                seen.add(record.vendor_id)
                yield record
