"""Made-up files in the shape of real ones that were once misread, and others of their kind."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from made_up_exports import FIRST, SECOND, read, ris, save, table, wos

from citeloom.loaders import limits
from citeloom.loaders.formats import detection


def sample(number):
    return next((Path(__file__).parent / "misread").glob(f"{number:02}_*"))


def columns(records, *names):
    return {name: [getattr(record, name) for record in records] for name in names}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


EXPECTED = {
    2: {
        "title": [
            "Warm socks and the time to fall asleep.",
            "Pillow height and morning neck pain.",
        ],
        "authors": [["Arden P.", "Bly Q."], ["Corr R."]],
        "abstract": ["Warm socks shortened the time to sleep.", "Low pillows hurt less."],
        "year": [2021, 2020],
        "venue": ["Sleep Notes"] * 2,
        "pages": ["10-18", ""],
        "pmid": ["99000001", ""],
    },
    3: {"title": ["Bees on rooftop gardens", "Moths at street lamps"], "year": [2019, 2020]},
    4: {
        "year": [2019, 2020],
        "doi": ["10.5555/isle.1", "10.5555/isle.2"],
        "pmid": ["99000011", "99000012"],
        "issue": ["1", "2"],
    },
    5: {
        "title": ["Otter holts along chalk streams", "Water voles after mink removal"],
        "abstract": ["Otters nest under roots.", "Voles came back."],
    },
    7: {
        "authors": [["K Jarl", "L Kemp", "M Lund"], ["N Moss", "O Nye", "P Orr"]],
        "times_cited": [39, 12],
    },
    8: {"doi": ["10.5555/parcel.1"], "volume": ["12"], "issue": ["3"]},
    9: {
        "title": ["Honey dressings for small burns"],
        "authors": [["Rask,S.", "Stone,T."]],
        "venue": ["Wound Letters"],
    },
    11: {
        "vendor_id": ["WOS:000900000000111", "KJD:ART000000001"],
        "title": ["Chess clubs and school marks", "학교 합창 활동과 출석률에 관한 연구"],
    },
    12: {"authors": [["Wren, Yara", "Yew, Zed"]], "pages": ["134-141"]},
    13: {"doi": ["10.5555/kite.1"], "pmid": ["99000131"]},
    15: {"pmid": ["98100001", "98200002", "98300003"]},
    16: {"venue": ["Orchard Notes"], "abstract": ["Tall hedges slow the wind."]},
    40: {
        "year": [2011, 2011],
        "doi": ["10.5555/trial.1", "10.5555/trial.2"],
        "pmid": ["99000401", "99000402"],
        "abstract": ["We ran a trial."] * 2,
    },
    41: {"title": ["Café terraces and night noise in Orléans"]},
    42: {
        "type": ["conference paper", "article"],
        "venue": ["Proceedings of the Workshop on Lifts", "Moving Stairs"],
        "keywords": [["lifts", "waiting"], []],
        "pages": ["15-22", ""],
    },
    43: {"title": ["Snoring in elderly spaniels"], "doi": ["10.5555/dog.1"], "year": [2022]},
}


@pytest.mark.parametrize("number", EXPECTED)
def test_a_sample_gives_its_values(number):
    reading, records = read(sample(number))
    assert columns(records, *EXPECTED[number]) == EXPECTED[number]
    assert not reading.failed


@pytest.mark.parametrize(
    ("number", "message"),
    [
        (44, "Scopus plain text, which is not read. Export as CSV"),
        (45, "Cochrane Library plain text, which is not read. Export as CSV"),
        (46, "CNKI"),
        (47, "NoteExpress"),
        (48, "each of its rows is in one cell, as when Excel"),
    ],
)
def test_a_sample_that_is_not_read_is_named(number, message):
    reading, records = read(sample(number))
    assert not records
    assert message in reading.unknown[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("RT Journal Article\nSR Print(0)\nA1 Namer, A.\nT1 Bees\n", "RefWorks tagged"),
        ("<1>\nAccession Number\n  123\nTitle\n  Bees\n", "Ovid's text"),
        ("RECORD 1\nTITLE\n  Bees\n", "Embase plain text"),
        ("1: Namer A. Bees. J X. 2020;1:2. PMID:\n123.\n", "PubMed's summary"),
        ("1. J X. 2020;1:2.\n\nBees.\n" + "\nText.\n" * 9 + "PMID: 123\n", "PubMed's abstract"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is an image."),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "it is an image."),
        (b"%PDF-1.7\n%\xe2\xe3", "it is a PDF document."),
        (b"7z\xbc\xaf\x27\x1c", "7-Zip archive. Unpack"),
        (b"\x01\x02\0\x9d", "it is not text."),
        (bytes(range(1, 256)), "no known format. A table"),
    ],
)
def test_other_files_are_named_without_their_bytes(tmp_path, content, message):
    [said] = read(save(tmp_path, "x", content))[0].unknown
    assert message in said
    assert "\\x" not in said


def test_bibliometrix_parts_references_with_a_bare_semicolon(tmp_path):
    _, records = read(sample(1))
    assert [len(record.references) for record in records] == [1, 3, 4]
    assert [entry.doi for entry in records[2].references] == [
        *("", "10.5555/dune.1", "10.5555/dune.2", "")
    ]
    cell = "NAMER A, 1999, J X, V1, P2, DOI 10.5555/1<2>3.0.CO;2-M;2001, NATURE;OTHER B, 2002, BOOK"
    for header in (["TI", "CR"], ["title", "references"]):
        _, [record] = read(save(tmp_path, "x", table(header, [["Bees", cell]])))
        assert [entry.year for entry in record.references] == [1999, 2001, 2002]
        assert record.references[0].doi == "10.5555/1<2>3.0.co;2-m"


def test_a_legend_sheet_is_passed_over(tmp_path):
    legend = [["title", "The paper's title"], ["year", "When"], ["authors", "Who"]]
    path = workbook(tmp_path / "x.xlsx", data=[["title"], ["Bees"], ["Summary"]], legend=legend)
    reading, records = read(path)
    assert [record.title for record in records] == ["Bees", "Summary"]
    assert "taken for a legend" in reading.unknown[0]


def test_a_csv_file_in_the_first_column_of_a_sheet(tmp_path):
    path = workbook(tmp_path / "x.xlsx", data=[["Authors,Title,Year"], ["Namer A.,Bees,2001"]])
    assert "in one cell" in read(path)[0].unknown[0]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("J. Bees. 4(2) (pp 10-18), 2021. Date of Publication: 2021.", ("4", "2", "10-18")),
        ("J. Bees. 4(2):10-8, 2021 Mar.", ("4", "2", "10-8")),
        ("J. Bees. Vol.4(2), 2021, pp. 10-18.", ("4", "2", "10-18")),
        (
            "J. Bees. Conference: 3rd Hive Day. Paris. 4(Suppl 1) (pp S3), 2021.",
            ("4", "Suppl 1", "S3"),
        ),
        ("J. Bees. (no pagination), 2021. Article Number: 7.", ("", "", "")),
    ],
)
def test_ovids_source_is_a_whole_citation(tmp_path, source, expected):
    _, [r] = read(save(tmp_path, "x", table(["ORN", "TI", "SO"], [[1, "Bees", source]])))
    assert (r.venue, r.year, r.volume, r.issue, r.pages) == ("J. Bees", 2021, *expected)


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("PT,TI,Year,DOI", "papers table"),
        ("TY,TI,PY,DO", "RIS CSV"),
        ("PT,TI,DP,AID", "MEDLINE CSV"),
        ("PT,TI,PY,DI", "Web of Science CSV"),
    ],
)
def test_tags_as_headers(tmp_path, header, name):
    reading, [record] = read(save(tmp_path, "x", f"{header}\nJ,Bees,2001,10.5555/1\n"))
    assert reading.reports[0].format == name
    assert (record.title, record.year, record.doi) == ("Bees", 2001, "10.5555/1")


@pytest.mark.parametrize(
    "shown",
    ["30,922,926", "30.922.926", "30 922 926", "30'922'926", "30922926.0", "30922926,00",
     "30,922,926.00", "3.0922926E+07", "PMID: 30922926", "https://pubmed.ncbi.nlm.nih.gov/30922926/"],
)  # fmt: skip
def test_a_pmid_as_spreadsheets_show_it(tmp_path, shown):
    _, [record] = read(save(tmp_path, "x", table(["pmid", "title"], [[shown, "Bees"]])))
    assert record.pmid == "30922926"


@pytest.mark.parametrize("shown", ["3.09E+07", "3,09E+07", "PMC1234567", "10.5555/123"])
def test_what_is_no_pmid_is_named(tmp_path, shown):
    reading, [record] = read(save(tmp_path, "x", table(["pmid", "title"], [[shown, "Bees"]])))
    assert record.pmid == ""
    assert "a PubMed id that cannot be read" in reading.reports[0].messages()[0]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Source title/Anthology title", ["Hive Notes"]),
        ("Source title,Anthology title", ["", "Hive Notes"]),
    ],
)
def test_the_venue_in_dimensions(tmp_path, header, cells):
    text = table(["Publication ID", "PubYear", *header.split(",")], [["pub.1", 2001, *cells]])
    assert read(save(tmp_path, "x", text))[1][0].venue == "Hive Notes"


@pytest.mark.parametrize(
    "cell",
    [
        "A Namer, B Other, …",
        "A Namer, B Other…",
        "A Namer; B Other; et al.",
        "A Namer, B Other et al",
    ],
)
def test_the_sign_for_more_authors_is_no_author(tmp_path, cell):
    _, [record] = read(save(tmp_path, "x", table(["title", "authors"], [["Bees", cell]])))
    assert record.authors == ["A Namer", "B Other"]


def test_springer_runs_names_together(tmp_path):
    row = ["Bees", "10.5555/1", "Ann McNamerBo OtherÉva Third"]
    _, [record] = read(save(tmp_path, "x", table(["Item Title", "Item DOI", "Authors"], [row])))
    assert record.authors == ["Ann McNamer", "Bo Other", "Éva Third"]


@pytest.mark.parametrize(
    "changed",
    [
        lambda text: text.replace("  - ", "\xa0\xa0-\xa0"),
        lambda text: text.replace("  - ", "\t- "),
        lambda text: text.replace("  - ", " – "),
        lambda text: text.replace("  - ", "  -  "),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "\n  "),
        lambda text: text.replace("TY  - JOUR\n", "").replace("ER  -", "TY  - JOUR\nER  -"),
        lambda text: text.replace("ER  - \n", "ER  - \nTI  - After the end\n"),
    ],
)
def test_ways_of_writing_ris(tmp_path, changed):
    text = ris([FIRST, SECOND])
    assert read(save(tmp_path, "a", changed(text)))[1] == read(save(tmp_path, "b", text))[1]


def test_endnote_text_whose_type_is_not_first(tmp_path):
    text = "%T Bees\n%0 Book\n%D 2001\n\n%T Wasps\n%0 Thesis\n%X One.\n\nTwo.\n%D 2002\n"
    assert columns(read(save(tmp_path, "x", text))[1], "title", "type", "year") == {
        "title": ["Bees", "Wasps"],
        "type": ["book", "thesis"],
        "year": [2001, 2002],
    }


def test_a_reply_from_crossref(tmp_path):
    work = {"DOI": "10.5555/1", "title": ["Bees"], "container-title": ["Hive Notes"]}
    _, [record] = read(save(tmp_path, "x", json.dumps({"message": {"items": [work]}})))
    assert (record.doi, record.title, record.venue) == ("10.5555/1", "Bees", "Hive Notes")


def test_windows_1252_is_named_wherever_its_first_accent_is(tmp_path):
    rows = [*([n, "Bees " * 50] for n in range(1_000)), ["last", "Café “noise”"]]
    reading, records = read(save(tmp_path, "x", table(["id", "title"], rows).encode("cp1252")))
    assert records[-1].title == "Café “noise”"
    assert "read as Windows-1252" in reading.reports[0].messages()[0]
    work = replace(FIRST, title="Café bees")
    assert read(save(tmp_path, "y", wos([work]).encode("cp1252")))[1][0].title == work.title
    chosen = save(tmp_path, "z", "Título,Año\nBees,2001\n".encode("cp1252"))
    assert read(chosen, title="Título")[1][0].title == "Bees"


@pytest.mark.parametrize("title", ["CO₂", "α→β", "≥ ½", "Ã©"])
def test_utf8_is_never_taken_for_windows_1252(tmp_path, title):
    assert read(save(tmp_path, "x", f"id,title\n1,{title}\n"))[1][0].title == title


def test_web_of_sciences_excel_export_is_the_wrong_format_for_references():
    [report] = read(sample(11))[0].reports
    assert report.format == "Web of Science workbook"
    assert 'the Excel export leaves them out. Choose "Plain text file"' in report.messages()[0]


def test_a_gzip_bomb_is_refused_before_any_row_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", limits.MB)
    monkeypatch.setattr(limits, "ENCODING_SAMPLE", 1_000)
    monkeypatch.setattr(detection, "read_delimited", None)
    bomb = save(tmp_path, "x.csv.gz", gzip.compress(b"id,title\n" + b"1,a\n" * 400_000))
    assert "unpacks to more than" in read(bomb)[0].failed[0]


def test_web_of_sciences_tab_file_after_excel_saved_it(tmp_path):
    row = ["J", "Namer, A; Other, B", 'The "bee" dance', "WOS:1"]
    _, [record] = read(save(tmp_path, "x", table(["PT", "AU", "TI", "UT"], [row], "\t")))
    assert (record.authors, record.title) == (["Namer, A", "Other, B"], 'The "bee" dance')


@pytest.mark.parametrize("line", ["AB  – Text.", "AB - Text.", "\x1b[32mAB  - Text.\x1b[0m"])
def test_a_medline_tag_that_an_editor_changed(tmp_path, line):
    _, [record] = read(save(tmp_path, "x", f"PMID- 1\nTI  - Bees\n{line}\n"))
    assert (record.title, record.abstract) == ("Bees", "Text.")


def test_an_entity_does_not_split_a_list(tmp_path):
    text = table(["EID", "Author Keywords", "Affiliations"], [["2-s2.0-1", *["R&amp;D; wax"] * 2]])
    _, [record] = read(save(tmp_path, "x", text))
    assert record.keywords == record.addresses == ["R&D", "wax"]
