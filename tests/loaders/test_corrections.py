"""Which record of a new version corrects which of the old. A wrong pair would lose a paper."""

import random

import pytest
from msgspec.structs import replace

from citeloom.loaders.records import Record
from citeloom.loaders.storage.pages import paginate
from citeloom.loaders.storage.record_index import RecordIndex
from citeloom.loaders.versions.comparison import Comparison

PAPER = Record(title="Pollen foraging far from the hive, part I", authors=["Aone, A."], year=2001)
PLACED = replace(PAPER, venue="Hive Letters", volume="7", pages="1-9", doi="10.5555/1")


def compare(old, new):
    old, new = (list(paginate(records, "file")) for records in (old, new))
    return Comparison(RecordIndex.of(old), len(old), RecordIndex.of(new))


@pytest.mark.parametrize(
    ("old", "changes"),
    [
        (PAPER, {"year": 2010}),
        (PAPER, {"title": PAPER.title.replace("Pollen", "Polen")}),
        (PAPER, {"authors": ["Btwo, B."]}),
        (PAPER, {"id": "7", "doi": "10.5555/1", "abstract": "Now with more columns."}),
        (PLACED, {"doi": "10.5555/10"}),
        (PLACED, {"title": "Quite another wording", "year": 2002}),
        (Record(doi="10.5555/1"), {"title": "Bees"}),
    ],
)
def test_a_correction(old, changes):
    assert compare([old], [replace(old, **changes)]).successor.tolist() == [0]


@pytest.mark.parametrize(
    ("old", "changes"),
    [
        (PAPER, {"title": PAPER.title + "I"}),
        (PAPER, {"title": "Erratum: " + PAPER.title}),
        (PAPER, {"title": PAPER.title.replace("Pollen", "Nectar")}),
        (PAPER, {"year": 2010, "authors": ["Btwo, B."]}),
        (PLACED, {"venue": "Hive Days", "doi": "10.5555/talk"}),
        (PLACED, {"year": 2002, "volume": "8", "pages": "3", "doi": ""}),
        (PLACED, {"title": "Review of another book", "authors": ["Btwo, B."]}),
        (replace(PAPER, vendor_id="WOS:1"), {"vendor_id": "WOS:2"}),
        (replace(PAPER, vendor_id="WOS:1"), {"vendor_id": ""}),
        (replace(PAPER, id="1"), {"id": "2"}),
        (Record(title="Hepatitis B in bees"), {"title": "Hepatitis C in bees"}),
        (Record(title="Ascending flight in bees"), {"title": "Descending flight in bees"}),
        (Record(doi="10.5555/1"), {"doi": "10.5555/2"}),
    ],
)
def test_another_paper(old, changes):
    assert compare([old], [replace(old, **changes)]).successor.tolist() == [-1]


def test_a_record_with_two_possible_corrections_has_none():
    assert compare([PAPER], [replace(PAPER, year=year) for year in (2002, 2003)]).shared == 0


def test_a_lookalike_in_a_different_export_is_no_correction():
    old, new = ([Record(title=f"Study {n}") for n in numbers] for numbers in ([1, 2], [3, 4]))
    assert compare([PAPER, *old], [replace(PAPER, year=2002), *new]).shared == 0


@pytest.mark.parametrize("seed", range(3))
def test_every_record_of_a_shuffled_file_is_corrected(seed):
    rng = random.Random(seed)
    words = "bee wax hive pollen queen nectar swarm comb drone honey meadow frost".split()
    titles = {" ".join(rng.sample(words, 6)) for _ in range(300)}
    old = [replace(PAPER, title=t, authors=[f"{rng.choice(words)}son, A."]) for t in sorted(titles)]

    def mistype(title):
        place = rng.randrange(len(title))
        return title[:place] + "zz"[: title[place] != " "] + title[place:]

    new = [
        replace(r, year=1999) if rng.random() < 0.5 else replace(r, title=mistype(r.title))
        for r in old
    ]
    order = rng.sample(range(len(old)), len(old))
    successor = compare(old, [new[row] for row in order]).successor
    assert [order[row] for row in successor] == list(range(len(old)))
