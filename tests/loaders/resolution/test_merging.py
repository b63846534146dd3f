"""From pairs to papers: candidates, load order, tables' ids and the user's decisions."""

import random
from itertools import combinations

import pytest
from in_memory import grouped_labels, index_of
from msgspec.structs import replace

from citeloom.loaders.records import Record
from citeloom.loaders.resolution.candidates import CROWD
from citeloom.loaders.resolution.decisions import Decision
from citeloom.loaders.resolution.entries import Entries
from citeloom.loaders.resolution.findings import Findings
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.resolution.merging import Merging
from citeloom.loaders.resolution.same_paper import Verdict

WORDS = "honey pollen queens drones swarms nectar winter dances mites clover smoke combs".split()
A = Record(
    label="a",
    title="Waggle dances and the weather around a hive",
    authors=["Aone, A."],
    year=2010,
    venue="Apiary Research",
    volume="7",
    pages="173-182",
)
B = replace(A, label="b", pages="")
TALK = replace(B, label="t", venue="Conference on Bees", volume="", year=2009)


def noisy_records(seed):
    """Thirty papers, each as up to three databases might give it."""
    rng, records = random.Random(seed), []
    for n in range(30):
        title, page = " ".join(rng.sample(WORDS, 6)), rng.randrange(2, 300)
        whole = {"doi": f"10.5555/{n}", "volume": "7", "pages": f"{page}-{page + 9}"}
        for copy in range(rng.randint(1, 3)):
            written = rng.choice([title, f"{title}. [Review]", f"{title}: a study", title[:-1]])
            records.append(
                Record(
                    label=f"{n}.{copy} ",
                    title=written,
                    authors=[f"{rng.choice(WORDS[n % 3 :][:2])}son, A."],
                    year=2010,
                    venue="Apiary Research",
                    **{field: value for field, value in whole.items() if rng.random() < 0.7},
                )
            )
    return records


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_records_does_not_matter(seed):
    records = noisy_records(seed)
    decisions = [
        Decision(True, records[:1], records[-1:]),
        Decision(False, records[2:3], records[3:5]),
    ]
    groups = grouped_labels(records, decisions)
    assert len(groups) < len(records) - 5
    random.Random(seed).shuffle(records)
    assert grouped_labels(records, decisions) == groups


@pytest.mark.parametrize("seed", range(5))
def test_the_candidates_hold_every_match_among_all_pairs(seed):
    entries = Entries(index_of(noisy_records(seed)))
    every_pair = combinations(range(entries.count), 2)
    matches = {pair for pair in every_pair if entries.judge(*pair).verdict > Verdict.UNKNOWN}
    assert matches
    assert matches <= set(entries.candidates())


def test_crowds_are_not_compared_pair_by_pair():
    editorials = [replace(A, title="Editorial", pages=str(n)) for n in range(1, 1000)]
    copies = [replace(A, vendor_id=f"W{n}") for n in range(1000)]
    entries = Entries(index_of(editorials + copies))
    merging = Merging(entries, [])
    assert len(merging.compared) < CROWD * entries.count
    assert len(set(merging.leaders)) == len(editorials) + 1


def test_a_record_that_fits_two_papers_joins_neither():
    records = [A, B, replace(A, label="c", pages="301-310")]
    assert grouped_labels(records) == {"a", "b", "c"}
    reasons = [
        found.reason for found in Findings(Merging(Entries(index_of(records)), [])).near_misses
    ]
    assert reasons == [*["one of them also fits a different paper"] * 2, "different pages"]


def test_rows_with_ids_merge_only_on_one_doi_and_title():
    a, b = (replace(record, id=record.label) for record in (A, B))
    with_doi = [replace(record, doi="10.5555/1") for record in (a, b)]
    assert grouped_labels(with_doi) == {"ab"}
    assert grouped_labels([with_doi[0], replace(with_doi[1], title=f"{A.title}: a study")]) == {
        "a",
        "b",
    }
    papers = merge_records(index_of([a, b]))
    assert papers.count == 2
    assert "different ids: 1 pair. `citeloom duplicates`" in papers.notes[0]
    assert not merge_records(index_of([a, b]), [Decision(False, [a], [b])]).notes


JOIN, SEPARATE = Decision(True, [A], [TALK]), Decision(False, [A], [B])


def test_the_latest_decision_holds():
    undo = Decision(True, [B], [A])
    assert grouped_labels([A, B], [SEPARATE]) == {"a", "b"}
    assert grouped_labels([A, B], [SEPARATE, undo]) == {"ab"}
    assert grouped_labels([A, B], [undo, SEPARATE]) == {"a", "b"}


def test_a_later_record_joins_what_the_user_joined():
    assert grouped_labels([A, B, TALK]) == {"ab", "t"}
    assert grouped_labels([A, B, TALK], [JOIN]) == {"abt"}


def test_no_third_record_undoes_a_separation():
    between = replace(A, label="c", vendor_id="W1")
    assert grouped_labels([A, B, between], [SEPARATE]) == {"ac", "b"}


@pytest.mark.parametrize(
    "correction",
    [
        {"title": A.title.replace("hive", "hove")},
        {"title": A.title.replace("weather", "waether"), "year": 2001},
        {"authors": ["Other, B."]},
        {"venue": "Apiary Letters", "year": 2011},
        {"doi": "10.5555/1", "issue": "2", "vendor_id": "W1"},
    ],
)
def test_decisions_follow_a_corrected_record(correction):
    assert grouped_labels([replace(A, **correction), TALK], [JOIN]) == {"at"}
    assert grouped_labels([replace(A, **correction), B], [SEPARATE]) == {"a", "b"}


def test_no_other_paper_takes_the_place_of_an_absent_record():
    sequel = replace(A, label="s", title=f"{A.title} II", pages="183-190")
    assert grouped_labels([sequel, TALK], [JOIN]) == {"s", "t"}
    # With B gone, a second record of A is not mistaken for it.
    assert grouped_labels([A, replace(A, label="c", issue="2")], [SEPARATE]) == {"ac"}


def test_a_decision_follows_the_paper_when_rows_are_renumbered():
    first, second = replace(A, id="1"), replace(TALK, id="2")
    stranger = Record(id="1", label="x", title="Mites in a long winter", year=1999)
    renumbered = [stranger, second, replace(A, id="3")]
    assert grouped_labels(renumbered, [Decision(True, [first], [second])]) == {"at", "x"}
