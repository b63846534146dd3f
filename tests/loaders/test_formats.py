"""Each export format, its traps, and damaged or hostile files. No database."""

import gzip
import io
import random
import tarfile
from dataclasses import replace

import pytest
from made_up_exports import (
    FIRST,
    FORMATS,
    OUTSIDE,
    SECOND,
    jats,
    read,
    ris,
    save,
    scopus,
    wos,
    zipped,
)

from citeloom.loaders import limits
from citeloom.loaders.parsing.abstracts import clean_abstract
from citeloom.loaders.parsing.reference_lists import split_references
from citeloom.loaders.parsing.reference_text import parse_reference
from citeloom.loaders.storage.keys import surname

SAVED_AS = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_papers(tmp_path, name, saved):
    reading, records = read(
        save(tmp_path, "x.txt", SAVED_AS[saved](FORMATS[name]([FIRST, SECOND])))
    )
    assert name.startswith(reading.reports[0].format)
    assert [(r.title, r.year, r.doi, r.abstract) for r in records] == [
        (w.title, w.year, w.doi, w.abstract) for w in (FIRST, SECOND)
    ]
    assert [surname(r.authors[0]) for r in records] == ["angwriter", "secondauthor"]
    expected = 0 if name in ("MEDLINE", "CSL-JSON") else 2
    assert len(records[1].references) + len(records[1].cites) == expected
    assert not any(record.id for record in records)


def test_web_of_science_tab_in_utf16_with_literal_quotes(tmp_path):
    work = replace(FIRST, title='"Dancing" bees, and the "queen')
    text = FORMATS["Web of Science tab"]([work, SECOND])
    _, records = read(save(tmp_path, "x.txt", text.encode("utf-16")))
    assert [record.title for record in records] == [work.title, SECOND.title]


def test_early_access_gives_the_year(tmp_path):
    _, [record] = read(save(tmp_path, "x", wos([FIRST]).replace("PY 2001", "ZZ new\nEA DEC 2024")))
    assert record.year == 2024


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Li XY, 2015, J X, V48, P0857, DOI DOI 10.5555/A(1)<2>;2-B",
            ("li", 2015, "48", "0857", "10.5555/a(1)<2>;2-b"),
        ),
        (
            "Namer, A. B., 2015, J X, V4, DOI [10.5555/x, DOI 10.5555/xy]",
            ("namer", 2015, "4", "", "10.5555/xy"),
        ),
        ("Namer Alpha, 2009, SOME BOOK", ("namer", 2009, "", "", "")),
        ("[Anonymous], 2009, SOME BOOK, P12", ("", 2009, "", "12", "")),
        (
            "Namer, A., (1986) Phys. X, 56, p. 1518. , https://doi.org/10.5555/q.",
            ("namer", 1986, "56", "1518", "10.5555/q"),
        ),
        ("Namer A., Et al., IEEE XYZ, 70, 5, pp. 23-31, (2023)", ("namer", 2023, "70", "23", "")),
        (
            "Namer AB, Other C. On bees in 1999. J X. 2015 Jan;48(3):74-82.",
            ("namer", 2015, "48", "74", ""),
        ),
    ],
)
def test_references_in_words(text, expected):
    entry = parse_reference(text)
    assert (surname(entry.author), entry.year, entry.volume, entry.page, entry.doi) == expected


def test_a_semicolon_in_a_title_does_not_split_its_reference():
    first = "Namer A., Bees; wasps and ants, J X, 4, (2020)"
    assert split_references(f"{first}; undefined; Other B., Hives, (2001)")[:2] == [
        first,
        "undefined",
    ]
    assert parse_reference("undefined") is None


@pytest.mark.parametrize(
    "notice",
    [
        "{} © 2023 Author(s).",
        "{} (C) 2010 Made-up Inc. All rights reserved.",
        "{} Copyright © 2017 Made-up B.V. All rights reserved.",
        "{} © The Author(s), under exclusive licence to Made-up 2023.",
        "{} (PsycINFO Database Record (c) 2019 APA, all rights reserved)",
        "{} This article is protected by copyright. All rights reserved.",
        "© 2015 IEEE. {}",
        "© 2019 Made-up B.V. All rights reserved.{}",
        "{}",
    ],
)
def test_copyright_notices_go_and_the_abstract_stays(notice):
    text = "We study copyright with Tool© in (a) 2008, (b) 2009 and (c) 2010 data. It works."
    assert clean_abstract(notice.format(text)) == text


def test_placeholders_are_no_abstracts():
    assert clean_abstract("[No abstract available]") == clean_abstract("© 2020 Press.") == ""


def test_jats_gives_each_reference_its_citing_sentences(tmp_path):
    def cite(number):
        return f'<xref ref-type="bibr" rid="r{number}">[{number}]</xref>'

    body = f"<p>Bees <i>fly</i> {cite(1)}–{cite(3)}. Nothing. Namer et al. Agree {cite(3)}.</p>"
    work = replace(SECOND, cites=(FIRST, OUTSIDE, FIRST, OUTSIDE))
    _, [record] = read(save(tmp_path, "x.xml", jats([work], body)))
    together = "Bees fly [1]–[3]."
    assert [entry.context for entry in record.references] == [
        *(together, together, f"{together}\nNamer et al. Agree [3].", "")
    ]


def test_xml_loads_no_entities(tmp_path):
    secret = save(tmp_path, "secret.txt", "SECRET")
    laughs = "".join(f'<!ENTITY l{n + 1} "{f"&l{n};" * 3}">' for n in range(3))
    doctype = f'<!DOCTYPE x [<!ENTITY s SYSTEM "{secret.as_uri()}"><!ENTITY l0 "ha">{laughs}]>'
    text = jats([replace(FIRST, title="Bees &s;&l3;")]).replace("?>", "?>" + doctype)
    assert read(save(tmp_path, "x.xml", text))[1][0].title == "Bees"


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("Web of Science", lambda text: text.replace("ER\n", "", 1)),
        ("RIS", lambda text: text.replace("ER  - \n", "", 1)),
        ("RIS", lambda text: text.replace("TY  - JOUR\n", "", 1)),
        ("Web of Science BibTeX", lambda text: text.replace("hive}}", "hive}", 1)),
        ("Scopus CSV B", lambda text: text.replace("2001,", "2001,,", 1)),
        ("OpenAlex JSON Lines", lambda text: text.replace("2001", "", 1)),
    ],
)
def test_a_damaged_record_is_named_and_the_rest_load(tmp_path, name, damage):
    reading, records = read(save(tmp_path, "x", damage(FORMATS[name]([FIRST, SECOND]))))
    assert [record.title for record in records] == [SECOND.title]
    assert (reading.reports[0].read, reading.reports[0].skipped) == (2, 1)
    assert "line" in reading.reports[0].messages()[0]


def test_the_report_says_how_to_export_references(tmp_path):
    lacking, _ = read(save(tmp_path, "a", wos([FIRST])))
    assert "Full Record and Cited References" in lacking.reports[0].messages()[0]
    cut, _ = read(save(tmp_path, "b", scopus([replace(SECOND, cites=(OUTSIDE,) * 10)] * 6)))
    assert "cut short" in cut.reports[0].messages()[0]


def tarred(files):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return out.getvalue()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_read_in_place_and_a_cut_one_not_at_all(tmp_path, pack):
    data = pack(
        {"../a.txt": wos([FIRST]), "b/c.ris": ris([SECOND]), "__MACOSX/._c": "\0", "n": "Hi"}
    )
    reading, records = read(save(tmp_path, "in/x", data))
    assert len(records) == 2
    assert ["'Hi'" in message for message in reading.unknown] == [True]
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "x"]
    reading, records = read(save(tmp_path, "cut", data[:-30]))
    assert (records, ["damaged or cut short" in line for line in reading.failed]) == ([], [True])


def test_mccallum_in_any_order_of_its_parts(tmp_path):
    extraction = (
        "URL: x\nTitle: Bees  \nDate: June 1991.\nAbstract: They fly.\n"
        "Reference: [1] <author> A. Namer. </author> <title> Hives. </title> <year> 1981. </year>\n"
        "Reference-contexts: As <ref> [1] </ref> says. <p> Again.\n"
        "Reference: [2] <title> Wax </title>\n"
    )
    files = {
        "cora/extractions/http:##a.ps": extraction,
        "cora/classifications": "http:##a.ps\t/Insects/Bees/\nhttp:##b.ps\t/Other/\n",
        "cora/README": "Please cite:\n@article{key,\n title = {About this corpus}}",
        "cora/citations": "1\t2\n",
        "cora/papers": "1\thttp:##a.ps\t\n1\thttp:##b.ps\t\n",
    }
    _, [paper, citations] = read(save(tmp_path, "x.tgz", tarred(files)))
    assert (paper.id, paper.title, paper.year, paper.label) == ("1", "Bees", 1991, "Insects/Bees")
    entries = [(entry.title, entry.context) for entry in paper.references]
    assert entries == [("Hives", "As [1] says.\nAgain."), ("Wax", "")]
    assert (citations.id, citations.cites) == ("1", ["2"])


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", limits.MB)
    bomb = "id,title\n" + ("1," + "a" * 9_000 + "\n") * 1_000
    for data in (zipped({"a": bomb}), tarred({"a": bomb}), gzip.compress(bomb.encode())):
        assert "unpacks to more than" in read(save(tmp_path, "bomb", data))[0].failed[0]
    assert "line 2" in read(save(tmp_path, "a", "id,title\n1," + "a" * 11 * limits.MB))[0].failed[0]
    reading, records = read(save(tmp_path, "b", f"id,title\n1,{'a' * 10_001}\n2,Bees\n"))
    assert [record.id for record in records] == ["2"]
    assert "10,000 characters in the title" in reading.reports[0].messages()[0]


@pytest.mark.parametrize("name", FORMATS)
def test_fuzzed_files_give_records_or_a_message(tmp_path, name):
    rng, whole = random.Random(name), FORMATS[name]([FIRST, SECOND]).encode()
    splices = [
        b"",
        b"\n",
        b'"',
        b"{",
        b"}",
        b"[",
        b",",
        b"\t",
        b"\0",
        b"\xff",
        b"\\",
        b"null",
        b"; ",
    ]
    for _ in range(60):
        data = whole
        for _ in range(rng.randint(1, 4)):
            at, other = rng.randrange(len(whole)), rng.randrange(len(whole))
            splice = rng.choice([*splices, whole[other : other + 30]])
            data = data[:at] + splice + data[at + rng.choice([0, 1, 5, 40, 400]) :]
        reading, records = read(save(tmp_path, "x", data))
        assert reading.reports or reading.failed or reading.unknown
        assert all((record.title + record.abstract).isprintable() for record in records)
