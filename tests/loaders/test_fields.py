"""The whole record from each format, and what becomes of it when records merge. No database."""

import json
from itertools import permutations

import pytest
from made_up_exports import read, save, table
from msgspec import msgpack

from citeloom.exports.bibliography import bibtex, ris
from citeloom.loaders.fields import FIELDS
from citeloom.loaders.parsing.authorship import Author, authors_of, set_authors
from citeloom.loaders.parsing.document_types import document_type, says_retracted
from citeloom.loaders.parsing.keywords import keyword_cells
from citeloom.loaders.parsing.values import number_range, split_items
from citeloom.loaders.records import Record
from citeloom.loaders.resolution.best_values import PROPERTIES, combine

ORCID = "0000-0002-1825-009X"
HIVE, WAX = "Hive Univ, Dept Bees, Lyon, France", "Wax Inst, Austin, TX 78701 USA"
ADDRESSES = f"[Namer, Alpha; Jose Other, Bo] {HIVE}.", f"[Jose Other, Bo] {WAX}."
WOS = {
    "PT": "J",
    "AU": "Namer, A; Other, BJ",
    "AF": "Namer, Alpha; Jose Other, Bo",
    "TI": "Bees",
    "LA": "English",
    "DT": "Review; Retracted Publication",
    "DE": "dances; wax",
    "ID": "HUMANS",
    "C1": "; ".join(ADDRESSES),
    "C3": "Hive University; Wax Institute; Hive University",
    "RP": "Other, BJ (corresponding author), Wax Inst, 1 Main St, Austin, TX 78701 USA.",
    "RI": "Namer, A./B-1234-2008; Namer, Alpha/A-1234-2008",
    "OI": f"Stranger, Cy/0000-0000-0000-0001; Other, Bo/{ORCID}",
    "TC": "350",
    "WC": "Physics, Applied; Zoology",
    "UT": "WOS:1",
}
WOS_HEADERS = (
    "Publication Type,Authors,Author Full Names,Article Title,Language,Document Type,"
    "Author Keywords,Keywords Plus,Addresses,Affiliations,Reprint Addresses,Researcher Ids,ORCIDs,"
    "Times Cited WoS Core,WoS Categories,UT (Unique WOS ID)"
)
WOS_LINES = WOS | {
    "AU": "Namer, A\n   Other, BJ",
    "AF": "Namer, Alpha\n   Jose Other, Bo",
    "C1": "\n   ".join(ADDRESSES),
    "C3": "Hive University; Wax\n   Institute",
    "OI": f"Other,\n   Bo/{ORCID}",
}
SCOPUS = {
    "Authors": "Namer A.; Other B.J.",
    "Author full names": "Namer, Alpha (5700000001); Other, Bo Jose (5700000002)",
    "Title": "Bees",
    "Cited by": "350",
    "Affiliations": f"{HIVE}; {WAX}",
    "Authors with affiliations": f"Namer A., {HIVE}; Other B.J., {HIVE}, {WAX}",
    "Author Keywords": "dances; wax",
    "Index Keywords": "Humans",
    "Correspondence Address": f"B.J. Other; {WAX}; email: bo@example.org",
    "Language of Original Document": "English; French",
    "Document Type": "Review",
    "EID": "2-s2.0-1",
}
FILES = {
    "Web of Science": "".join(f"{tag} {text}\n" for tag, text in WOS_LINES.items()) + "ER\n",
    "Web of Science tab": table(WOS, [WOS.values()], "\t"),
    "Web of Science Excel": table(WOS_HEADERS.split(","), [WOS.values()]),
    "Web of Science BibTeX": f"""@article{{ WOS:000000000000001,
        Author = {{Namer, Alpha and Other, Bo Jose}}, Title = {{Bees}}, Language = {{English}},
        Type = {{{WOS["DT"]}}}, Keywords = {{dances;\n wax}}, Keywords-Plus = {{HUMANS}},
        Affiliation = {{{WOS["RP"]}\n Namer, Alpha; Other, Bo Jose, {HIVE}.
          Other, Bo Jose, {WAX}.}}, Affiliations = {{{WOS["C3"]}}}, Times-Cited = {{350}},
        ResearcherID-Numbers = {{Namer, Alpha/A-1234-2008}}, ORCID-Numbers = {{Other, Bo/{ORCID}}},
        Web-of-Science-Categories = {{{WOS["WC"]}}}}}""",
    "Scopus": table(SCOPUS, [SCOPUS.values()]),
    "Scopus RIS": "TY  - JOUR\nTI  - Bees\nAU  - Namer, Alpha\nAU  - Other, Bo Jose\n"
    f"AD  - {HIVE}\nAD  - {WAX}\nKW  - dances\nKW  - wax\nKW  - Humans\nN1  - Cited By :350\n"
    f"N1  - Correspondence Address: Other, B.J.; {WAX}; email: bo@example.org\n"
    "M3  - Review\nDB  - Scopus\nLA  - English\nER  - \n",
    "Scopus BibTeX": f"""@ARTICLE{{key, author = {{Namer, Alpha and Other, Bo Jose}},
        title = {{Bees}}, affiliations = {{{HIVE}; {WAX}}}, author_keywords = {{dances; wax}},
        keywords = {{Humans}}, correspondence_address = {{B.J. Other; {WAX}}}, type = {{Review}},
        language = {{English}}, source = {{Scopus}}, note = {{Cited by: 350; All Open Access}}}}""",
    "MEDLINE": f"PMID- 1\nTI  - Bees\nFAU - Namer, Alpha\nAU  - Namer A\nAD  - {HIVE}.\n"
    f"FAU - Other, Bo Jose\nAU  - Other BJ\nAUID- ORCID: {ORCID}\nAD  - {HIVE}.\n"
    f"AD  - {WAX}. Electronic address: bo@example.org.\nLA  - eng\nPT  - Journal Article\n"
    "PT  - Review\nPT  - Retracted Publication\nMH  - *Humans/physiology\nOT  - dances\n"
    "OT  - wax\n",
    "PubMed XML": f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
        <ArticleTitle>Bees</ArticleTitle><AuthorList><Author><LastName>Namer</LastName>
        <ForeName>Alpha</ForeName><AffiliationInfo><Affiliation>{HIVE}.</Affiliation>
        </AffiliationInfo></Author><Author><LastName>Other</LastName><ForeName>Bo Jose</ForeName>
        <Identifier Source="ORCID">{ORCID.replace("-", "")}</Identifier><AffiliationInfo>
        <Affiliation>{HIVE}; {WAX}. bo@example.org</Affiliation></AffiliationInfo></Author>
        </AuthorList><Language>eng</Language><PublicationType>Review</PublicationType></Article>
        <CommentsCorrections RefType="RetractionIn"><PMID>2</PMID></CommentsCorrections>
        <MeshHeading><DescriptorName>Humans</DescriptorName></MeshHeading><KeywordList>
        <Keyword>dances</Keyword><Keyword>wax</Keyword></KeywordList></MedlineCitation>
        </PubmedArticle></PubmedArticleSet>""",
}


def only_record(tmp_path, text):
    [record] = read(save(tmp_path, "x", text))[1]
    return record


@pytest.mark.parametrize("name", FILES)
def test_the_whole_record(tmp_path, name):
    paper = combine([only_record(tmp_path, FILES[name])])
    scopus, pubmed = name.startswith("Scopus"), name in ("MEDLINE", "PubMed XML")
    assert paper["authors"] == ["Namer, Alpha", "Other, Bo Jose"]
    assert (paper["type"], paper["language"]) == ("review", "English")
    assert (paper["keywords"], paper["index_terms"][0].title()) == (["dances", "wax"], "Humans")
    assert paper["addresses"] == [HIVE, WAX]
    assert paper.get("times_cited") == (None if pubmed else 350)
    assert paper.get("retracted") == (None if scopus else True)
    assert paper.get("author_orcids") == (None if scopus else ["", ORCID])
    assert paper.get("corresponding") == (None if pubmed else [1])
    if name in ("Scopus RIS", "Scopus BibTeX"):
        assert paper["author_addresses"] == ["", "1"]
    else:
        assert paper["author_addresses"] == ["0", "0 1" if pubmed else "1 0"]
    if name == "Scopus":
        assert paper["author_ids"] == ["scopus:5700000001", "scopus:5700000002"]
    if name.startswith("Web of Science"):
        assert paper["author_ids"] == ["wos:A-1234-2008", ""]
        assert paper["institutions"] == ["Hive University", "Wax Institute"]
        assert paper["categories"] == ["Physics, Applied", "Zoology"]


def test_openalex_as_json_and_as_csv(tmp_path):
    second = {
        "author": {"id": "https://openalex.org/A5", "display_name": "Bo Other", "orcid": ORCID},
        "institutions": [{"display_name": "Wax Institute", "country_code": "US"}],
        "countries": ["US", "NA"],
        "is_corresponding": True,
    }
    shared = {"id": "https://openalex.org/W1", "display_name": "Bees", "publication_year": 2001}
    shared |= {"cited_by_count": 0, "is_retracted": True, "language": "fr", "type": "book-chapter"}
    work = shared | {
        "authorships": [{"author": {"display_name": "Alpha Namer"}}, second],
        "keywords": [{"display_name": "Resource"}],
    }
    row = shared | {
        "authorships.author.display_name": "Alpha Namer|Bo Other",
        "authorships.author.id": "|https://openalex.org/A5",
        "authorships.author.orcid": f"|https://orcid.org/{ORCID}",
        "authorships.institutions.display_name": "Wax Institute",
        "authorships.countries": "US|NA",
        "authorships.is_corresponding": "False|True",
        "keywords.display_name": "Resource",
    }
    for text in (json.dumps(work), table(row, [row.values()])):
        assert combine([only_record(tmp_path, text)]) == {
            "title": "Bees",
            "year": 2001,
            "authors": ["Alpha Namer", "Bo Other"],
            "author_ids": ["", "openalex:A5"],
            "author_orcids": ["", ORCID],
            "corresponding": [1],
            "institutions": ["Wax Institute"],
            "countries": ["US", "NA"],
            "index_terms": ["Resource"],
            "times_cited": 0,
            "retracted": True,
            "language": "French",
            "type": "book chapter",
        }


def test_jats_ties_addresses_to_authors(tmp_path):
    text = f"""<article article-type="review-article" xml:lang="de"><front><article-meta>
    <title-group><article-title>Bees</article-title></title-group><contrib-group>
    <contrib><name><surname>Namer</surname></name><aff>{WAX}</aff></contrib>
    <contrib corresp="yes"><contrib-id contrib-id-type="orcid">http://orcid.org/{ORCID}</contrib-id>
    <name><surname>Other</surname></name><xref ref-type="aff" rid="a"/></contrib></contrib-group>
    <aff id="a"><label>1</label>{HIVE}</aff></article-meta></front></article>"""
    record = only_record(tmp_path, text)
    assert (record.type, record.language) == ("review", "German")
    assert authors_of(record) == [
        Author("Namer", addresses=[WAX]),
        Author("Other", ORCID, addresses=[HIVE], corresponding=1),
    ]


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("", None),
        ("NA", None),
        ("many", None),
        ("0", 0),
        ("1,234", 1234),
        ("7.0", 7),
        ("3.50E+02", 350),
    ],
)
def test_an_unknown_count_is_absent(tmp_path, cell, count):
    record = only_record(tmp_path, table(["title", "Times cited"], [["Bees", cell]]))
    assert combine([record]).get("times_cited") == count


@pytest.mark.parametrize(
    ("cell", "kind", "retracted"),
    [
        ("Article; Proceedings Paper", "article", False),
        ("Proceedings Paper", "conference paper", False),
        ("Article; Book Chapter", "book chapter", False),
        ("ARTICLE; RETRACTED PUBLICATION", "article", True),
        ("Retracted", "", True),
        ("Retraction of Publication", "retraction", False),
        ("Article; Publication with Expression of Concern", "article", False),
        ("Poem", "other", False),
    ],
)
def test_document_types(cell, kind, retracted):
    assert (document_type(cell), says_retracted(cell)) == (kind, retracted)


@pytest.mark.parametrize(
    ("words", "database", "own", "added"),
    [
        ("dances; Human; wax", "", "dances; Human; wax", ""),
        ("Bees/*physiology; Humans; wax", "", "", "Bees; Humans; wax"),
        ("dances; wax; HIVES; POLLEN", "Web of Science", "dances; wax", "HIVES; POLLEN"),
        ("dances; Wax; hives; pollen", "Scopus", "dances; Wax", "hives; pollen"),
        ("Article; bee; nonhuman", "Scopus", "", "Article; bee; nonhuman"),
    ],
)
def test_one_list_of_keywords_and_index_terms(words, database, own, added):
    cells = keyword_cells(split_items(words), database)
    assert list(map(split_items, cells.values())) == [split_items(own), split_items(added)]


@pytest.mark.parametrize("shown", ["3 – 9", "3--9", "03-Sep", "9-Mar", "Mar-09"])
def test_a_range_as_it_is_shown(shown):
    assert number_range(shown) == "3-9"


def described(*authors, **fields):
    set_authors(record := Record(**fields), authors)
    return record


def test_details_stay_with_their_authors_when_records_merge():
    short = described(
        Author("Wang, Y", addresses=[HIVE]),
        Author("Other, BJ", ORCID, "wos:A-1234-2008", [WAX, HIVE], corresponding=1),
        type="article",
        times_cited=3,
    )
    longer = described(
        Author("The Hive Group"),
        Author("Yi Wang", id="openalex:A1"),
        Author("Other, Bo", id="scopus:2", addresses=["Wax Institute, Austin, United States"]),
        type="review",
        times_cited=0,
        retracted=True,
    )
    for records in permutations([short, longer, Record(title="Bees")]):
        paper = combine(records)
        assert paper["authors"] == ["The Hive Group", "Yi Wang", "Other, Bo"]
        assert paper["author_orcids"] == ["", "", ORCID]
        assert paper["author_ids"] == ["", "openalex:A1", "scopus:2"]
        assert (paper["addresses"], paper["author_addresses"]) == ([HIVE, WAX], ["", "0", "1 0"])
        assert paper["corresponding"] == [2]
        assert (paper["type"], paper["times_cited"], paper["retracted"]) == ("review", 3, True)
        assert set(paper) <= set(PROPERTIES)


def test_two_authors_of_one_name_merge_by_position():
    first = described(Author("Wang, Y"), Author("Wang, Y", ORCID))
    paper = combine([first, described(Author("Wang, Yi"), Author("Wang, Yong"))])
    assert (paper["authors"], paper["author_orcids"]) == (["Wang, Yi", "Wang, Yong"], ["", ORCID])


def test_a_record_that_creates_no_paper_only_fills_gaps():
    own = described(Author("Namer, A"), id="1", abstract="Mine.", keywords=["wax"], times_cited=1)
    added = described(
        *(Author("Alpha Namer", ORCID, addresses=[HIVE]), Author("Bo Other")),
        **{"list_only": True, "abstract": "A longer one.", "keywords": ["bees"], "times_cited": 9},
        **{"year": 2001, "retracted": True},
    )
    gained = {"year": 2001, "retracted": True, "author_orcids": [ORCID], "addresses": [HIVE]}
    assert combine([own, added]) == combine([own]) | gained | {"author_addresses": ["0"]}


def test_every_stored_field_is_an_attribute_of_the_record():
    stored = {name for name, field in FIELDS.items() if field.read or field.merge}
    assert stored <= set(Record.__struct_fields__)


def test_a_record_stored_before_the_newer_fields_still_decodes():
    stored = msgpack.encode({"title": "Bees", "authors": ["Namer, A."], "keywords": ["wax"]})
    assert combine([msgpack.decode(stored, type=Record)]) == msgpack.decode(stored)


@pytest.mark.parametrize(
    ("kind", "in_ris", "in_bibtex"),
    [
        ("review", "TY  - JOUR", "@article"),
        ("conference paper", "TY  - CONF", "@inproceedings"),
        ("book chapter", "TY  - CHAP", "@incollection"),
    ],
)
def test_exports_put_the_surname_first_and_keep_the_type(tmp_path, kind, in_ris, in_bibtex):
    paper = dict.fromkeys("year doi volume issue pages abstract keywords".split())
    paper |= {"id": "1", "title": "Bees", "venue": "Hive Notes", "memberships": []}
    paper |= {"type": kind, "retracted": True, "language": "French"}
    paper["authors"] = ["Namer J.A.", "Bo van Other", "Wax and Honey Group"]
    for write, start in ((ris, in_ris), (bibtex, in_bibtex)):
        [text] = write([paper])
        assert text.startswith(start)
        record = only_record(tmp_path, text)
        assert record.authors == ["Namer, J. A.", "van Other, Bo", "Wax and Honey Group"]
        assert (record.type, record.retracted, record.language) == (kind, True, "French")
        assert record.venue == "Hive Notes"


@pytest.mark.parametrize(
    "row",
    [
        {"EID": "2-s2.0-1", "Author full names": "Namer Other, Alpha (5700000001)"},
        {"UT": "WOS:1", "TI": "Bees", "AF": "Namer Other, Alpha"},
    ],
)
def test_a_sole_author_with_two_surnames(tmp_path, row):
    assert only_record(tmp_path, table(row, [row.values()])).authors == ["Namer Other, Alpha"]
