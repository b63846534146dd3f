"""Loads OpenAlex searches, continues them after an interruption, and refreshes them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import requests

from ...core.errors import CiteloomError
from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.lease import writing
from ...graph.papers.openalex_searches import Search, read_searches, write_search
from ...loaders.formats.openalex import openalex_record
from ...loaders.limits import usable
from ...loaders.parsing.values import clean
from ...loaders.reading import pack_records
from ...loaders.records import FileReport, Record
from ...loaders.services.openalex_api import BadQueryError, OpenAlex, OpenAlexError, WorksPage
from ...loaders.versions.source import Source
from .load import LoadReport, store

DEFAULT_LIMIT = 5_000  # Half of what a day's budget buys in search calls without a key.
INDEXING_DELAY = timedelta(days=90)


def fetch(
    graph: Graph, search: str = "", *, filter: str = "", limit: int | None = None
) -> LoadReport:
    """Load up to `limit` works, and remember the query. Asked again, it adds what is new."""
    search, filter = clean(search), clean(filter)
    if not (search or filter):
        raise CiteloomError('Give a search or a filter, as in `citeloom fetch "patterned media"`.')
    if limit is not None and limit < 1:
        raise CiteloomError(f"The limit is {limit}. Give 1 or more.")
    name = "openalex:" + " ".join(part for part in (search, filter and f"[{filter}]") if part)
    with writing(graph, "fetch"):
        saved = next((s for s in read_searches(graph) if s.name == name), None)
        query = saved or Search(name, search, filter, limit or DEFAULT_LIMIT)
        if limit and limit > query.limit and query.since:
            query = Search(name, search, filter, limit)
        return _run(graph, [replace(query, limit=limit or query.limit)])


def refresh(graph: Graph) -> LoadReport:
    """Continue or refresh every saved search. One that fails is in the report's `failed`."""
    with writing(graph, "fetch"):
        return _run(graph, read_searches(graph))


def _run(graph: Graph, searches: list[Search]) -> LoadReport:
    report, sources = LoadReport(), []
    with requests.Session() as session:
        for search in searches:
            source = Source(search.name, "", [], [FileReport(search.name, "OpenAlex API")])
            try:
                _download(graph, OpenAlex(session), _next_pass(search), source)
            except OpenAlexError as error:
                report.failed.append(f"{search.name}: {error}")
                if not source.pages:
                    continue
            sources.append(source)
    return store(graph, sources, report)


def _next_pass(search: Search) -> Search:
    today = datetime.now(UTC).date().isoformat()
    if search.cursor and search.read < search.limit:
        return replace(search, started=search.started or today)
    # Works are indexed late, and one known only by its year is dated 1 January.
    year = (date.fromisoformat(search.started) - INDEXING_DELAY).year
    return replace(search, cursor="*", read=0, since=f"{year}-01-01", started=today)


def _download(graph: Graph, api: OpenAlex, search: Search, source: Source) -> None:
    """Each page is stored before the cursor passes it. `source` replaces these parts at the end."""
    report, total = source.reports[0], 0
    with stage(f"Fetching {search.name}", search.limit - search.read) as advance:
        for page in _pages(api, search):
            records = _records(page, search.read, report)
            source.pages.extend(pack_records(records, report))
            search.cursor, search.read = page.next_cursor, search.read + len(page.works)
            write_search(graph, search)
            total = page.total
            advance(len(page.works))
    if search.cursor and total > search.read:
        window = f" since {search.since}" if search.since else ""
        report.notes.append(
            f"stopped at the limit of {search.limit:,} of {total:,} works{window}. For more, "
            "give a higher --limit."
        )


def _pages(api: OpenAlex, search: Search) -> Iterator[WorksPage]:
    """Follows `search` as the caller advances it. A saved cursor may have expired."""
    resumed = search.cursor != "*"
    while search.cursor and search.read < search.limit:
        try:
            yield api.page(_query(search), search.cursor, search.limit - search.read)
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
    order = "publication_date:desc" if search.since else ""
    query = {"search": search.search, "filter": ",".join(filters), "sort": order}
    return {name: value for name, value in query.items() if value}


def _records(page: WorksPage, before: int, report: FileReport) -> Iterator[Record]:
    for number, work in enumerate(page.works, before + 1):
        record = openalex_record(work if isinstance(work, dict) else {})
        if usable(record, report, f"work {number}"):
            yield record
