"""Real exports and corpora, against their published counts."""

import csv

import numpy as np
import pytest
from made_up_exports import read

from citeloom.jobs.papers.load import load
from citeloom.loaders.resolution.citations.reference_matching import match_references
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.storage.record_index import RecordIndex


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def papers_of(shared, *stems):
    paths = [next((shared / "exports").glob(f"[rsw]*/{stem}.*")) for stem in stems]
    pages = [page for path in paths for page in read(path)[0].pages]
    return merge_records(RecordIndex.of(pages))


def test_every_export_has_its_listed_counts(shared):
    for row in rows_of(shared / "exports/files.tsv"):
        reading, records = read(shared / "exports" / row["file"])
        if row["file"].startswith("vosviewer"):
            assert reading.unknown
            continue
        [report] = reading.reports
        assert report.read == int(row["records"]), row["file"]
        if "DAMAGED" in row["oddities"]:
            assert "56 skipped, with 46 cells under a header of 45" in report.messages()[0]
            continue
        found = report.with_abstract, report.with_references, sum(bool(r.doi) for r in records)
        assert found == tuple(int(row[f"with_{n}"]) for n in ("abstract", "references", "doi"))
        assert not any("rights reserved" in record.abstract.lower() for record in records)


def test_the_listed_links_are_found(shared):
    for listing in (shared / "exports/links").iterdir():
        papers = papers_of(shared, listing.stem)
        links = match_references(papers)
        found = set(zip(links.citing.tolist(), links.cited.tolist(), strict=True))
        listed = [
            tuple(papers.paper_of[int(row[end]) - 1] for end in ("citing_row", "cited_row"))
            for row in rows_of(listing)
        ]
        assert np.mean([link in found for link in listed]) >= 0.98, listing.name


def test_endnote_ovid_and_bibliometrix_exports(shared):
    for row in rows_of(shared / "exports/more_files.tsv")[1:]:
        reading, records = read(shared / "exports" / row["file"])
        assert len(records) == int(row["records"]), row["file"]
        assert all(record.title for record in records)
    # The last is bibliometrix's, with 62,644 references of which some are placeholders.
    assert 62_000 < sum(len(record.references) for record in records) <= 62_644
    papers = merge_records(RecordIndex.of(reading.pages))
    assert (match_references(papers).cited < papers.count).sum() >= 2_079


@pytest.mark.parametrize(
    ("wos", "scopus", "by_doi", "by_title"),
    [
        ("bit_patterned_media_500", "scopus_bit_patterned", 336, 3),
        ("pair_datasci_edu_wos_2024", "pair_datasci_edu_scopus", 127, 14),
        ("pair_dermatology_wos_2025", "pair_dermatology_scopus_2025", 99, 1),
    ],
)
def test_pairs_merge_in_either_order(shared, wos, scopus, by_doi, by_title):
    for order in ((wos, scopus), (scopus, wos)):
        papers = papers_of(shared, *order)
        index = papers.index
        sides = [index.file_of == file for file in np.unique(index.file_of)]
        both = np.intersect1d(*(papers.paper_of[side] for side in sides))
        dois = [
            {(p, d) for p, d in zip(papers.paper_of[s], index.keys["doi"][s], strict=True) if d}
            for s in sides
        ]
        assert len(dois[0] & dois[1]) == by_doi
        assert abs(len(both) - by_doi - by_title) <= 1


@pytest.mark.parametrize(
    ("files", "papers", "citations", "abstracts"),
    [
        (["cora/node_info.csv", "cora/cora.tgz"], 2708, 5429, 2391),
        (["citeseer"], 3312, 4732 - 124 - 17, 0),
        (["vis"], 2752, 10_021 - 28, 2702),
    ],
)
def test_corpora(shared, graph, cypher, files, papers, citations, abstracts):
    for file in files:
        report = load(graph, shared / "corpora" / file)
    assert (report.papers, report.citations, report.failed) == (papers, citations, [])
    assert cypher("MATCH (p:Paper) RETURN count(p.abstract)") == [(abstracts,)]
