"""Tables as people save them. No database."""

import json

import openpyxl
import pyarrow as pa
import pytest
from made_up_exports import read, save
from pyarrow import parquet

from citeloom.core.errors import CiteloomError
from citeloom.loaders.parsing.values import split_authors

EXPECTED = [("1", "Bees, wasps", 2001), ("007", "Hives", 0)]


def basics(records):
    return [(record.id, record.title, record.year) for record in records]


@pytest.mark.parametrize(
    "text",
    [
        'id,title,year\n1,"Bees, wasps",2001\n007,Hives,\n',
        "sep=;\nID;Paper Title;Year\n1;Bees, wasps;2001,0\n007;Hives;NA",
        "id\ttitle\tyear\r1.0\tBees, wasps\t2001.0\r007\tHives\r",
        'My "list\n\n,id,title,year,\n0,1,"Bees,\n wasps",2001-05-02,\n,,,,\n1,007,Hives,n.d.,\n',
        'id, title, year\n1, "Bees, wasps" , 2001\nid, title, year\n007, Hives,\n',
        '{"id": 1, "title": "Bees, wasps", "year": 2001}\n'
        '{"ID": "007", "title": "Hives", "year": NaN}',
        '{ "id": 1, "title": "Bees, wasps", "year": 2001.0 }\n\n'
        '{ "id": "007", "title": "Hives" }\n',
        '[{"id": 1, "title": "Bees, wasps", "year": "2001"},\n{"id": "007", "title": "Hives"}]',
    ],
)
def test_ways_of_saving_one_table(tmp_path, text):
    assert basics(read(save(tmp_path, "x", text))[1]) == EXPECTED


def test_parquet_with_lists(tmp_path):
    columns = {"id": ["1", "007"], "title": ["Bees, wasps", "Hives"], "year": [2001.0, None]}
    columns |= {"authors": [["Namer, A."], None], "references": [["007", "x y"], []]}
    parquet.write_table(pa.table(columns), tmp_path / "x")
    _, records = read(tmp_path / "x")
    assert basics(records) == EXPECTED
    assert (records[0].authors, records[0].cites) == (["Namer, A."], ["007", "x y"])


def test_every_sheet_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Some notes"])
    for name, rows in {
        "papers": [
            ["A title row"],
            [],
            ["id", "title", "year"],
            [1, "Bees, wasps", 2001],
            ["007", "Hives"],
        ],
        "links": [["cited", "citing"], ["007", 1]],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "x.xlsx")
    reading, records = read(tmp_path / "x.xlsx")
    assert basics(records[:2]) == EXPECTED
    assert (records[2].id, records[2].cites) == ("1", ["007"])
    assert "Some notes" in reading.unknown[0]


@pytest.mark.parametrize(
    ("cell", "cites"),
    [
        ("2; 3", ["2", "3"]),
        ("2, 3", ["2", "3"]),
        ("2 3", ["2", "3"]),
        ("['a', 'b']", ["a", "b"]),
        ("[]", []),
        ("https://doi.org/10.5555/A|doi:10.5555/b.", ["10.5555/a", "10.5555/b"]),
        ("10.5555/1<2>3.0.CO;2-M;10.5555/c", ["10.5555/1<2>3.0.co;2-m", "10.5555/c"]),
    ],
)
def test_a_column_of_cited_ids(tmp_path, cell, cites):
    _, [record] = read(save(tmp_path, "x", f'id,references\n1,"{cell}"\n'))
    assert record.cites == cites


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Namer, A.; Other, B.", ["Namer, A.", "Other, B."]),
        ("Namer, A.B., Other, C.-D.", ["Namer, A.B.", "Other, C.-D."]),
        ("Namer A., Other B.", ["Namer A.", "Other B."]),
        ("Al Namer, Bo Other and Cy Third", ["Al Namer", "Bo Other", "Cy Third"]),
        ("van Namer, Alpha", ["van Namer, Alpha"]),
    ],
)
def test_authors_in_one_cell(cell, names):
    assert split_authors(cell) == names


def test_ids_as_spreadsheets_show_them_and_several_in_a_cell(tmp_path):
    text = 'citing,cited\n"1,001",1.002E+03\n1001.0,1 003; NA;1002\n1001,\n'
    reading, [record] = read(save(tmp_path, "x", text))
    assert (record.id, record.cites) == ("1001", ["1002", "1003"])
    assert list(reading.reports[0].reasons.values()) == [["line 4"], ["line 3"]]


def test_a_users_text_stays_as_it_is(tmp_path):
    title = "<b>=1+1</b> &amp; $x_1$ `'}) DELETE"
    assert read(save(tmp_path, "x", json.dumps([{"id": 1, "title": title}])))[1][0].title == title


def test_chosen_columns(tmp_path):
    path = save(tmp_path, "x", "Nr,Titel,Conference\n1,Bees,Hive Days\n")
    assert "--column" in read(path)[0].unknown[0]
    _, [record] = read(path, id="nr", title="Titel", label="Conference")
    assert (record.id, record.title, record.label, record.venue) == (
        "1",
        "Bees",
        *["Hive Days"] * 2,
    )
    with pytest.raises(CiteloomError, match="no field 'titel'"):
        read(path, titel="Titel")


def test_bad_rows_are_named_and_the_rest_load(tmp_path):
    text = 'id,title\n1,"Bees\n2,Wasps\n3,"Ants"\n4,a,b\n,Moths\n2,Quite another paper\n'
    reading, records = read(save(tmp_path, "x", text))
    assert [record.id for record in records] == ["2", "3"]
    places = list(reading.reports[0].reasons.values())
    assert places == [["line 2"], ["line 5"], ["line 6"], ["line 7"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "id,title\n1,Bees\n2,Влияние погоды на пчёл\n".encode("cp1251"),
            "line 3 is not valid UTF-8",
        ),
        ('id,title\n1,"Bees\n2,Wasps\n', "line 2 has a quotation mark"),
        ("id,title,Title\n1,a,b\n", "two columns are called 'title'"),
        ('[{"id": 1,\n "title": }]', "line 2, column 11"),
        ("<PubmedArticleSet>\n<PubmedArticle>", "line 2 is not valid XML"),
        (b"PAR1 broken", "Parquet file is damaged"),
    ],
)
def test_an_unreadable_file_gives_nothing_but_its_cause(tmp_path, content, message):
    reading, records = read(save(tmp_path, "x", content))
    assert not records
    assert message in reading.failed[0]


def test_a_far_stray_cell_is_named_but_a_far_format_is_no_obstacle(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "title"], ["a", "Bees"]):
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "format.xlsx")
    assert [record.title for record in read(tmp_path / "format.xlsx")[1]] == ["Bees"]
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "stray.xlsx")
    assert "column XFD and row 1,048,576" in read(tmp_path / "stray.xlsx")[0].failed[0]


@pytest.mark.parametrize("header", ["id,title,year", "title,authors,year"])
def test_a_row_of_totals_is_no_paper(tmp_path, header):
    reading, records = read(save(tmp_path, "a.csv", f"{header}\nBees,Quill,2020\nTotal:,,2020\n"))
    assert (len(records), reading.reports[0].skipped) == (1, 1)
