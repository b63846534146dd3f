"""Times each page in real Chromium, from the click to the last chart.

    python -m benchmarks.dashboard                 Cora with text, then cora-23k
    python -m benchmarks.dashboard DIR DIR ...     workspaces that have a run

Each workspace's warm time is also given as a multiple of the one before it.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Page

from citeloom.app.field.page import TABS
from citeloom.cli.common import print_table
from citeloom.core.errors import BusyError
from citeloom.graph.connection import Graph
from citeloom.graph.papers.full_text import search_papers
from citeloom.graph.runs.reading import read_clusters, require_run
from citeloom.graph.workspace import connect
from citeloom.jobs.papers.load import load
from citeloom.jobs.runs.cluster import cluster
from tests.support.browser import DRAWN, browser_page, dashboard, sign_in, wait_until_drawn

from .support.corpora import files, scratch_workspace

REPEATS = 3
BETWEEN = "add?tab=sources"

# Follows a link as the pages do, and waits until the page in between has come or gone.
VISIT = f"""async ([address, between]) => {{
  const started = performance.now(), frame = () => new Promise(requestAnimationFrame);
  history.pushState({{}}, '', './' + address);
  dispatchEvent(new PopStateEvent('popstate'));
  const drawn = {DRAWN};
  while (!!document.querySelector('.st-key-card-sources') != between || !drawn()) {{
    if (performance.now() - started > 300_000) throw Error(address + ' was never drawn');
    await frame();
  }}
  await frame();
  if (document.querySelector('.note.bad')) throw Error(document.querySelector('.bad').textContent);
  return (performance.now() - started) / 1000;
}}"""

Times = dict[str, tuple[float, float]]


def addresses(graph: Graph) -> dict[str, list[str]]:
    """Two selections for each page that has one: the largest topics, and their central papers."""
    clusters = read_clusters(graph, require_run(graph)["id"])
    largest = sorted(clusters, key=lambda c: -c["size"])[:2]
    papers = [c["central_papers"][0] for c in largest]
    return {
        "Overview": [""],
        "Topic": [f"topic?topic={c['topic']}" for c in largest],
        "Search": [f"paper?{urlencode({'q': (c['terms'] or papers)[0]})}" for c in largest],
        "Paper": [f"paper?{urlencode({'id': paper})}" for paper in papers],
        "Field": ["field"],
        **{f"Field: {tab}": [f"field?tab={tab}"] for tab in list(TABS)[1:]},
        "Edits": ["edits"],
        "Add papers": ["add"],
        **{f"Add papers: {tab}": [f"add?tab={tab}"] for tab in ("duplicates", "thesaurus")},
        "Runs": ["runs"],
        "Confusion matrix": ["runs?tab=confusion"],
        "Cypher": ["cypher"],
    }


def visit(page: Page, address: str) -> float:
    page.evaluate(VISIT, [BETWEEN, True])
    return page.evaluate(VISIT, [address, False])


def await_search_index(folder: Path) -> None:
    """It is built once, which takes minutes in a large workspace."""
    with connect(folder, create=False) as graph:
        while True:
            with suppress(BusyError):
                search_papers(graph, "any", limit=1)
                return
            time.sleep(1)


def measure(folder: Path, graph: Graph) -> Times:
    """For each page, the first visit to a new selection, and the median of later visits."""
    times = {}
    await_search_index(folder)
    with dashboard(folder) as (url, _), browser_page() as page:
        sign_in(page, url, folder)
        page.goto(url)
        wait_until_drawn(page)
        for name, selections in addresses(graph).items():
            first = [visit(page, address) for address in selections][-1]
            times[name] = first, median(visit(page, selections[0]) for _ in range(REPEATS))
    return times


def results(folders: list[Path]) -> Iterator[tuple[str, Times]]:
    for folder in folders:
        with connect(folder, create=False) as graph:
            yield folder.name, measure(folder.resolve(), graph)
    for name in () if folders else ("cora-text", "cora-23k"):
        with scratch_workspace() as (folder, graph):
            load(graph, files(name))
            cluster(graph)
            yield name, measure(folder, graph)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspaces", nargs="*", type=Path, metavar="DIR")
    before: Times = {}
    for name, times in results(parser.parse_args().workspaces):
        rows = [
            (page, f"{first:.2f}", f"{warm:.2f}", f"{warm / before[page][1]:.2f}" if before else "")
            for page, (first, warm) in times.items()
        ]
        print_table([name, "First visit, s", "Warm, s", "× the one before"], rows)
        print()
        before = times


if __name__ == "__main__":
    main()
