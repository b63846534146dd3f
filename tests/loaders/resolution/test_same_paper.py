"""Which two records are one paper."""

import csv
from pathlib import Path

import pandas as pd
import pytest
from in_memory import grouped_labels
from made_up_exports import read
from msgspec.structs import replace

from citeloom.loaders.records import Record
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.resolution.likeness.agreement import Facts
from citeloom.loaders.resolution.same_paper import Verdict, compare
from citeloom.loaders.storage.record_index import RecordIndex

TITLE = "Waggle dances and the weather around a hive"
ARTICLE = Record(
    title=TITLE,
    authors=["Böhm, Anna", "Lo, Mei-hua"],
    year=2010,
    venue="Journal of Apiary Research",
    volume="7",
    issue="2",
    pages="173-182",
)
UNPLACED = {"volume": "", "issue": "", "pages": ""}
NO_PAGES = {"pages": ""}
ABSTRACT = {"issue": "Suppl 1", "pages": "S44"}
TALK = UNPLACED | {"venue": "Proceedings of the 9th Conference on Apiary Research"}
DOI = {"doi": "10.5555/1"}


def titled(title, **more):
    return {"title": title, **more}


ONE_PAPER = {
    "Ovid's notes": (NO_PAGES, titled(f"[{TITLE}]. [Review] [48 refs] [Polish]")),
    "pointer to an erratum": (
        NO_PAGES,
        titled(f"{TITLE}... [corrected][published erratum appears in X [added]]"),
    ),
    "retracted": (
        NO_PAGES,
        titled(f"RETRACTED: {TITLE} (Retracted article. See vol. 9, pg. 1, 2012)"),
    ),
    "Greek letter": (
        titled(f"{TITLE} with β-carotene", **UNPLACED),
        titled(f"{TITLE} with beta carotene"),
    ),
    "British": (
        titled(f"Haemolymph colour: {TITLE}", **UNPLACED),
        titled(f"Hemolymph color - {TITLE}"),
    ),
    "typo": (UNPLACED, titled(TITLE.replace("weather", "waether"))),
    "subtitle, no pages": (NO_PAGES, titled(f"{TITLE}: a field study")),
    "section's name": ({}, titled(f"MEDICAL PROGRESS {TITLE}", pages="173")),
    "cut short": ({}, titled(TITLE[:30], pages="173")),
    "translated": ({}, titled("Schwänzeltänze und Wetter", venue="Bienenkunde")),
    "no title for one DOI": (DOI, DOI | titled("")),
    "umlaut": (UNPLACED, {"authors": ["Boehm A."]}),
    "given name first": (UNPLACED, {"authors": ["Anna Böhm", "Mei-hua Lo"]}),
    "authors reordered": (UNPLACED, {"authors": ["Lo, M.", "Bohm, A."]}),
    "group as author": ({}, {"authors": ["Hive Study Group"]}),
    "no authors": (
        titled(f"{TITLE} in spring"),
        titled(f"{TITLE} in spring", authors=[], **UNPLACED),
    ),
    "abbreviated venue": (UNPLACED, {"venue": "J Apiar Res"}),
    "acronym": (UNPLACED, {"venue": "JAR"}),
    "shortened last page": (
        titled("Dancing bees and rain"),
        titled("Dancing bees in wind", pages="173-82"),
    ),
    "pages as a date": ({"pages": "3-7"}, {"pages": "03-Jul"}),
    "mistyped first page": ({}, {"pages": "137-182"}),
    "mistyped volume": ({}, {"volume": "17"}),
    "mistyped issue": ({}, {"issue": "3"}),
    "article number": ({"pages": "1-10"}, {"pages": "e10234"}),
    "online two years early": (UNPLACED | {"year": 2008, "pages": "1-9"}, {}),
    "page count for an article number": ({"pages": "12"}, {"pages": "e10234"}),
    "retitled since online": (DOI | UNPLACED | titled(TITLE.replace("weather", "climate")), DOI),
    "two DOIs": (DOI, {"doi": "10.5555/2"}),
    "abstract on two pages": (ABSTRACT, ABSTRACT | {"pages": "S12"}),
}
TWO_PAPERS = {
    "talk": (TALK, {}),
    "talk, and article online first": (TALK, UNPLACED | {"venue": "Apiary Research"}),
    "talk known by its type": (UNPLACED | {"venue": "", "type": "conference paper"}, {}),
    "two conferences": (TALK, TALK | {"venue": "European Conference on Bees"}),
    "meeting abstract": (ABSTRACT, {}),
    "meeting abstract, and article online first": (ABSTRACT, UNPLACED | DOI),
    "meeting abstract without pages": (ABSTRACT | NO_PAGES, {}),
    "one DOI for a page": (
        DOI | titled(f"{TITLE} in spring", pages="44"),
        DOI | titled(f"{TITLE} in autumn", pages="44"),
    ),
    "one DOI for two parts": (
        DOI | titled(f"{TITLE}, I", **NO_PAGES),
        DOI | titled(f"{TITLE}, II"),
    ),
    "preprint": (UNPLACED | {"venue": "", "type": "preprint"}, {"type": "article"}),
    "erratum": (titled(f"Erratum: {TITLE}", **NO_PAGES), {}),
    "erratum in Web of Science": (titled(f"{TITLE} (vol 7, pg 173, 2010)", **NO_PAGES), {}),
    "reply": (titled(f"{TITLE} - Reply", **NO_PAGES), {}),
    "parts": (titled(f"{TITLE}, part I", **NO_PAGES), titled(f"{TITLE}, part II")),
    "second part": (NO_PAGES, titled(f"{TITLE} II")),
    "letters": (titled(f"{TITLE} with vitamin A", **NO_PAGES), titled(f"{TITLE} with vitamin B")),
    "opposites": (titled(f"Hypothermia, {TITLE}", **NO_PAGES), titled(f"Hyperthermia, {TITLE}")),
    "negation": (titled(f"Typical {TITLE}", **NO_PAGES), titled(f"Atypical {TITLE}")),
    "swapped words": (
        titled("The effect of dances on foraging trips", **NO_PAGES),
        titled("The effect of foraging trips on dances"),
    ),
    "versions": (
        titled(f"{TITLE} [version 1; peer review: 1 approved]", **NO_PAGES),
        titled(f"{TITLE} [version 2; peer review: 2 approved]"),
    ),
    "updated review": (
        {"volume": "", "pages": "CD001234"},
        {"volume": "", "issue": "9", "pages": "CD001234"},
    ),
    "letters on one page": ({"pages": "173"}, {"pages": "173", "authors": ["Other, B."]}),
    "namesakes": (UNPLACED | {"authors": ["Gupta, M."]}, {"authors": ["Gupta, K."]}),
    "abstracts on one page": (
        ABSTRACT | titled(f"{TITLE} in spring"),
        ABSTRACT | titled(f"{TITLE} in autumn"),
    ),
    "abstracts with one DOI": (
        ABSTRACT | DOI | titled(f"{TITLE} in spring"),
        ABSTRACT | DOI | titled(f"{TITLE} in autumn"),
    ),
    "column in each issue": ({"pages": "3-5"}, {"pages": "3-5", "issue": "3"}),
    "issues paged from 1": (
        {"pages": "54-59", "issue": ""},
        titled("Queens in winter", pages="54-59"),
    ),
    "articles paged from 1": ({"pages": "1-10"}, titled("Queens in winter", pages="1-10")),
    "editorials": (titled("Guest editorial", **NO_PAGES), titled("Guest editorial")),
    "article numbers": ({"pages": "06FB02"}, titled(f"{TITLE}, again", pages="06FB05")),
    "other abstracts": (
        UNPLACED | {"abstract": "Bees point north."},
        {"abstract": "Queens sleep through winter."},
    ),
    "other PubMed ids": ({"pmid": "1"}, {"pmid": "2"}),
}


@pytest.mark.parametrize("case", [*ONE_PAPER, *TWO_PAPERS])
def test_pairs(case):
    one, other = (ONE_PAPER | TWO_PAPERS)[case]
    a, b = replace(ARTICLE, label="a", **one), replace(ARTICLE, label="b", **other)
    judgement = compare(Facts(a), Facts(b))
    assert judgement == compare(Facts(b), Facts(a))
    assert (judgement.verdict > Verdict.UNKNOWN) == (case in ONE_PAPER), judgement
    assert grouped_labels([a, b]) == ({"ab"} if case in ONE_PAPER else {"a", "b"})


@pytest.mark.parametrize(
    ("number", "papers"),
    [(20, 2), (22, 2), (30, 3), (31, 1), (33, 1), (34, 1), (35, 1), (37, 1), (38, 1), (39, 1)],
)
def test_files_in_the_shape_of_real_ones(number, papers):
    [path] = (Path(__file__).parents[1] / "misread").glob(f"{number}_*")
    assert merge_records(RecordIndex.of(read(path)[0].pages)).count == papers


@pytest.mark.parametrize(
    ("name", "fewest"), [("stroke", 312), ("haematology", 120), ("digital_work", 365)]
)
def test_labelled_duplicates(shared, tmp_path, name, fewest):
    folder = shared / "exports/duplicates"
    table = pd.read_csv(folder / f"{name}.csv.gz", dtype=str).rename(columns={"ID": "label"})
    table.to_csv(tmp_path / "records.csv", index=False)
    reading, records = read(tmp_path / "records.csv")
    with (folder / f"{name}_groups.csv").open() as file:
        work_of = {id_: ids for (ids,) in csv.reader(file) for id_ in ids.split(";")}
    papers = merge_records(RecordIndex.of(reading.pages))
    works = [work_of.get(record.label, record.label) for record in records]
    assert len(set(zip(works, papers.paper_of, strict=True))) == papers.count, "false merges"
    assert len(records) - papers.count >= fewest
