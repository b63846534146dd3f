"""Which references are one cited work, and when a table of citations replaces matching."""

import random
from collections import Counter

import numpy as np
import pytest
from in_memory import index_of
from made_up_exports import read

from citeloom.loaders.parsing.reference_text import parse_references
from citeloom.loaders.records import Record, Reference
from citeloom.loaders.resolution.citations.reference_matching import match_references
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.storage.record_index import RecordIndex

BOOK = "Beeman K, 2002, HIVE SELECTION MULT"
ARTICLE = "Beeman K, 2002, J APIAR RES, V46, P120"


def most_cited(index):
    """How many papers cite each outside work, by the text that shows it."""
    papers = merge_records(index)
    links = match_references(papers)
    citations = np.bincount(links.cited, minlength=papers.count)[papers.count :]
    top = np.argsort(-citations, kind="stable")[:100]
    texts = (index.record(links.shown_by[w]).references[links.shown_entry[w]].text for w in top)
    return Counter(dict(zip(texts, citations[top].tolist(), strict=True)))


def cited_by(*lists):
    """Each list of references is one citing paper's. A text stands for a list of one."""
    texts = [[entry] if isinstance(entry, str) else entry for entry in lists]
    records = [Record(id=str(n), references=parse_references(t)) for n, t in enumerate(texts)]
    found = most_cited(index_of(records))
    random.Random(0).shuffle(records)
    assert most_cited(index_of(records)) == found
    return found


@pytest.mark.parametrize(
    "other",
    [
        "BEEMAN KP, 2002, HIVE SELECTION MULT",
        "Beeman K. P., 2002, HIVE SELECTION AND",
        "Beeman K.P., 2002, HIVE SELECTION INFE",
        "Beeman KP, 2002, HIVE SELECTION MULT, P66",
        "Beeman KP, 2002, HIVE SELECTION MULT, V2",
    ],
)
def test_a_book_is_one_work_however_it_is_abbreviated(other):
    assert cited_by(*[BOOK] * 5, other) == {BOOK: 6}


def test_a_book_is_one_work_in_two_databases_and_with_its_subtitle():
    short = "Beeman K.P., Helper D., Hive selection and multiple queens, (2002)"
    long = short.replace("queens", "queens: A practical approach")
    assert list(cited_by(BOOK, short, long, long).values()) == [4]


@pytest.mark.parametrize(
    "other",
    [
        "Beeman K, 2002, J APIAR RES",
        "Beeman K, 2002, J APIARY RESEARCH, V46",
        "Beeman K, 2002, J APIAR RES, P120",
        "Beeman Karl, 2002, Journal of Apiary Research, V46, pS120",
    ],
)
def test_an_incomplete_reference_joins_the_one_article_that_fits(other):
    assert cited_by(ARTICLE, ARTICLE, other) == {ARTICLE: 3}


@pytest.mark.parametrize(
    "texts",
    [
        [BOOK, BOOK.replace("2002", "1998")],
        [BOOK, BOOK.replace(" K,", " R,")],
        [BOOK, BOOK.replace("Beeman", "Freeman")],
        [BOOK, "Beeman K, 2002, HIVE DESIGN"],
        ["BUZZ, 2012, BUZZ RED LIST CAT CR", "BUZZ, 2012, BUZZ RED LIST THREAT"],
        ["Beeman K, 2003, USERS MANUAL U CARE", "Beeman K, 2003, USERS MANUAL M SURGE"],
        [
            "Beeman K, 2002, P HIVE DAYS, P12",
            "Beeman K, 2002, P HIVE DAYS, P345",
            "Beeman K, 2002, P HIVE DAYS",
        ],
        [ARTICLE, ARTICLE.replace("120", "300"), "Beeman K, 2002, J APIAR RES, V46"],
        [
            "Beeman K., Bees of the world: Part I, (2002)",
            "Beeman K., Bees of the world: Part II, (2002)",
        ],
    ],
)
def test_different_works_stay_apart(texts):
    assert cited_by(*texts) == dict.fromkeys(texts, 1)


def test_forms_that_one_paper_cites_together_are_two_works():
    other = "Beeman K, 2002, HIVE SELECTION RULES"
    assert cited_by(BOOK, BOOK, [BOOK, other]) == {BOOK: 3, other: 1}


def test_a_stray_doi_does_not_name_a_much_cited_book():
    stray = f"{BOOK}, DOI 10.5555/a-review"
    assert cited_by(*[BOOK] * 30, stray) == {BOOK: 30, stray: 1}


def test_the_most_cited_works_of_a_published_review(shared):
    found = most_cited(RecordIndex.of(read(shared / "exports/capture/savedrecs.zip")[0].pages))
    # Each lies between the published count of one spelling, and the count of all the
    # references to that author and year that are not to another paper.
    bounds = {"White": (1364, 1380), "Burnham": (1241, 1282), "LEBRETON": (835, 843)}
    bounds |= {"Williams": (546, 573), "OTIS": (536, 573)}
    for (text, citations), (author, (low, high)) in zip(
        found.most_common(5), bounds.items(), strict=True
    ):
        assert text.startswith(author)
        assert low <= citations <= high


def citations(*files):
    """Citations as pairs of ids, the number of outside works, and the notes."""
    papers = merge_records(index_of(*files))
    links = match_references(papers)
    ids = {papers.paper_of[row]: papers.index.record(row).id for row in papers.rows}
    pairs = {(ids[a], ids[b]) for a, b in zip(links.citing, links.cited, strict=True) if b in ids}
    return pairs, len(links.works), links.notes


def test_a_cited_id_means_what_a_reference_with_that_id_means():
    described = [
        Reference("inside", doi="10.5555/1", other_id="W1"),
        Reference("outside", doi="10.5555/2", other_id="W2"),
    ]
    records = [
        Record(id="cited", doi="10.5555/1"),
        Record(id="enriched", references=described),
        Record(id="fetched", cites=["W1", "W2"]),
        Record(
            id="bare", references=[Reference("W1", other_id="W1"), Reference("W2", other_id="W2")]
        ),
        Record(id="exported", references=[Reference("Beeman", doi="10.5555/2")]),
    ]
    assert citations(records)[:2] == (
        {(id_, "cited") for id_ in ("enriched", "fetched", "bare")},
        1,
    )


@pytest.mark.parametrize(
    ("listed", "is_complete"),
    [
        ([(0, 5)], False),
        ([(n, n + 1) for n in range(120)], False),
        ([(n, n + 2) for n in range(190)], False),
        ([(n, n + step) for n in range(180) for step in (1, 2)], True),
    ],
    ids=["one row", "shorter than matching", "other citations", "complete"],
)
def test_only_a_complete_table_replaces_matching(listed, is_complete):
    papers = [
        Record(id=str(n), doi=f"10.5555/{n}", references=[Reference("x", doi=f"10.5555/{n + 1}")])
        for n in range(200)
    ]
    table = [Record(id=str(a), cites=[str(b)], list_only=True) for a, b in listed]
    matched = [] if is_complete else [(n, n + 1) for n in range(199)]
    found, _, notes = citations(papers, table)
    assert found == {(str(a), str(b)) for a, b in [*listed, *matched]}
    assert ["file 1 is taken as the complete list" in note for note in notes] == [
        True
    ] * is_complete
