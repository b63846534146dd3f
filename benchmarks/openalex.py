"""How much `enrich` restores and how well `expand` ranks, against a stand-in for OpenAlex.

python -m benchmarks.openalex [enrich] [expand]
"""

import csv
import gzip
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

from citeloom.cli.common import print_table
from citeloom.graph.connection import Graph
from citeloom.jobs.openalex.enrich import enrich
from citeloom.jobs.openalex.expand import expand
from citeloom.jobs.papers.load import load, load_records
from citeloom.loaders.records import Record
from tests.support.openalex import serving, work

from .support.corpora import files, scratch_workspace

TOP = 50
CLASSES = 10
PAPERS = """
MATCH (p:Paper)
RETURN id(p), p {.doi, .title, .abstract, .year, .authors, .venue, .volume, .pages,
                 countries: [(p)-[:FROM_COUNTRY]->(country) | country.code]},
       [(p)-[:CITES|REFERS_TO]->(cited) | id(cited)]
"""
CITED_WORKS = "MATCH (r:Reference) RETURN id(r), r.text, r.doi, r.year"
CITATIONS = "MATCH (a:Paper)-[:CITES]->(b) WHERE a.doi <> b.doi RETURN a.doi, b.doi"
WITH_COUNTRY = "MATCH (p:Paper)-[:FROM_COUNTRY]->() RETURN count(DISTINCT p.doi)"


def rows(graph: Graph, query: str) -> list[tuple[Any, ...]]:
    with graph.session() as session:
        return [tuple(record) for record in session.run(query)]


def measure_enrich() -> None:
    """The stand-in serves what a full load of `capture` holds. The workspace gets no lists."""
    with scratch_workspace() as (_, graph):
        load(graph, files("capture"))
        papers, cited_works = rows(graph, PAPERS), rows(graph, CITED_WORKS)
        expected, [(with_country,)] = set(rows(graph, CITATIONS)), rows(graph, WITH_COUNTRY)
    works = [work(n, text, doi=doi or "", year=year) for n, text, doi, year in cited_works]
    bare = []
    for number, paper, cites in papers:
        known = {name: value for name, value in paper.items() if value}
        countries = known.pop("countries", [])
        authorships = [
            {"author": {"display_name": name}, "countries": countries}
            for name in known.get("authors", [])
        ]
        facts = {name: known[name] for name in ("doi", "abstract", "year") if name in known}
        works.append(work(number, paper["title"], cites=cites, authorships=authorships, **facts))
        bare.append(Record(**known))

    with scratch_workspace() as (_, graph), serving(works) as api:
        load_records(graph, bare, "bare")
        report = enrich(graph)
        found = set(rows(graph, CITATIONS))
        print(report.summary(), *report.failed, *report.notes, sep="\n")
        print(
            f"Regained {len(found & expected):,} of {len(expected):,} citations between papers "
            f"with DOIs ({len(found & expected) / len(expected):.1%}), and made "
            f"{len(found - expected):,} others. {rows(graph, WITH_COUNTRY)[0][0]:,} of "
            f"{with_country:,} papers have their countries again. It took {len(api.requests):,} "
            f"calls and {api.spent:,} of the 1,000 keyless credits. Refused: {len(api.refused)}."
        )


def read_table(file: Path) -> list[dict[str, str]]:
    with gzip.open(file, "rt", encoding="utf-8", newline="") as text:
        return list(csv.DictReader(text))


def measure_expand() -> None:
    """A random fifth of cora-23k is hidden. Each class's loaded papers are expanded in turn."""
    tables = {file.name.split(".")[0]: file for file in files("cora-23k")}
    papers = {int(row["id"]): row for row in read_table(tables["papers"])}
    cites, citers = defaultdict(set), defaultdict(set)
    for row in read_table(tables["citations"]):
        cites[int(row["citing"])].add(int(row["cited"]))
        citers[int(row["cited"])].add(int(row["citing"]))
    hidden = set(random.Random(0).sample(sorted(papers), len(papers) // 5))
    texts = {n: {"title": row["title"], "abstract": row["abstract"]} for n, row in papers.items()}
    works = [work(n, doi=f"10.5555/{n}", cites=sorted(cites[n]), **texts[n]) for n in papers]
    loaded = [Record(id=f"p{n}", doi=f"10.5555/{n}", **texts[n]) for n in papers if n not in hidden]

    def precision(scores: dict[int, int], wanted: set[int]) -> float:
        best = sorted(hidden & scores.keys(), key=lambda n: (-scores[n], n))[:TOP]
        return len(wanted.intersection(best)) / TOP

    with scratch_workspace() as (_, graph), serving(works) as api:
        load_records(graph, loaded, "four fifths")
        for level, depth in (("Top classes", 1), ("Largest fine classes", None)):
            classes = defaultdict(set)
            for n, row in papers.items():
                classes["/".join(row["label"].strip("/").split("/")[:depth])].add(n)
            table = []
            for name in sorted(classes, key=lambda name: -len(classes[name]))[:CLASSES]:
                wanted, seeds, api.spent = classes[name], classes[name] - hidden, 0
                found = expand(graph, [f"p{n}" for n in seeds], limit=TOP)
                cited = Counter(n for seed in seeds for n in cites[seed])
                linked = Counter(n for seed in seeds for n in cites[seed] | citers[seed])
                figures = (
                    sum(int(suggestion["id"][1:]) in wanted for suggestion in found) / TOP,
                    precision({n: len(citers[n]) for n in linked}, wanted),
                    precision(cited, wanted),
                    precision(linked, wanted),
                )
                table.append((name, *figures, api.spent))
            means = [round(mean(column), 3) for column in list(zip(*table, strict=True))[1:]]
            print(f"\nPrecision at {TOP}")
            headers = ["expand", "Times cited", "Cited by the class", "Links with it", "Calls"]
            print_table([level, *headers], [*table, ("Mean", *means)])


if __name__ == "__main__":
    for name in sys.argv[1:] or ("enrich", "expand"):
        {"enrich": measure_enrich, "expand": measure_expand}[name]()
