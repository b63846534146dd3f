"""The fields of a paper, in one table: where each is found, how it is read, and how it merges.

A field that is stored also has an attribute of the same name in `records.Record`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from .parsing import values
from .parsing.document_types import document_type, most_telling
from .parsing.languages import language_name


@dataclass(frozen=True)
class Field:
    headers: str = ""
    """Its usual table headers, best first, without case, spaces and punctuation.
    One that ends in `*` may go on with anything."""
    wos: str = ""
    """Its Web of Science tags, best first."""
    read: Callable[[str], Any] | None = None
    """Gives its value from a cell. Without this, `record_builder` reads it with other fields."""
    merge: Callable[[list[Any]], Any] | None = None
    """Gives a paper's value from those of its records, best record first. A field that has this
    becomes a property of the `Paper` node."""
    markup: bool = False
    """Whether databases leave HTML tags and entities in it."""


def _first(found: list[Any]) -> Any:
    return found[0]


def _longest(found: list[Any]) -> Any:
    return max(found, key=len)


def _well_written(texts: list[str]) -> str:
    return min(texts, key=lambda text: (text.isupper(), "\ufffd" in text))


def _all_distinct(lists: list[list[str]]) -> list[str]:
    return values.distinct(chain.from_iterable(lists))


FIELDS = {
    "id": Field(
        "id paperid articleid documentid docid recordid nodeid identifier", read=values.cell_id
    ),
    "vendor_id": Field(
        "eid utuniquewosid utuniqueid lensid workid openalexid", "UT", values.database_id
    ),
    "doi": Field(
        "doi paperdoi articledoi itemdoi digitalobjectidentifier doilink doiurl externalidsdoi",
        "DI",
        values.find_doi,
        _first,
    ),
    "pmid": Field(
        "pmid pubmedid medlinepmid idspmid externalidspubmed", "PM", values.find_pmid, _first
    ),
    "title": Field(
        "title papertitle articletitle documenttitle itemtitle titleprimary primarytitle "
        "displayname titles ti",
        "TI FT Z1 X1 Y1",
        values.clean,
        _well_written,
        markup=True,
    ),
    "abstract": Field(
        "abstract abstractnote paperabstract abstracttext abstracts summary ab",
        "AB X4 Y4 Z4",
        values.clean,
        _longest,
        markup=True,
    ),
    "year": Field(
        "year publicationyear pubyear yearpublished publishedyear yearofpublication "
        "publicationdate datepublished published pubdate date py",
        "PY",
        values.find_year,
        _first,
    ),
    "venue": Field(
        "venue sourcetitle sourcetitleanthologytitle journal journalname journaltitle journalbook "
        "publicationtitle pubtitle periodicalfull secondarytitle primarylocationsourcedisplayname "
        "booktitle anthologytitle proceedingstitle periodicalabbrev conference source",
        "SO",
        values.clean,
        _well_written,
        markup=True,
    ),
    "volume": Field("volume vol journalvolume bibliovolume", "VL", values.cell_id, _first),
    "issue": Field("issue issuenumber journalissue biblioissue", "IS", values.number_range, _first),
    "pages": Field(
        "pages pagination pagestart firstpage startpage page bibliofirstpage journalpages",
        "BP PS",
        values.number_range,
        _first,
    ),
    "article_number": Field("artno articlenumber", "AR", values.cell_id),
    "keywords": Field(
        "keywords authorkeywords keyword manualtags tags",
        "DE",
        values.terms,
        _all_distinct,
        markup=True,
    ),
    "index_terms": Field(
        "indexterms indexkeywords keywordsplus meshterms meshheadings mesh ieeeterms automatictags "
        "emtreemedicalindexterms*",
        "ID",
        values.terms,
        _all_distinct,
        markup=True,
    ),
    "categories": Field(
        "categories woscategories subjectcategories researchareas fieldsofresearch* "
        "foranzsrccategories fieldsofstudy primarytopicsubfielddisplayname primarytopicdisplayname",
        "WC SC",
        values.names,
        _all_distinct,
        markup=True,
    ),
    "type": Field(
        "documenttype publicationtypes publicationtype itemtype referencetype contenttype "
        "entrytype documentidentifier type",
        "DT PT",
        document_type,
        most_telling,
    ),
    "language": Field("language languageoforiginaldocument", "LA", language_name, _first),
    "times_cited": Field(
        "timescited timescitedwoscore timescitedalldatabases citedby citedbycount citationcount "
        "citingworkscount articlecitationcount",
        "TC Z9",
        values.whole_number,
        max,
    ),
    "retracted": Field("retracted isretracted", read=values.is_true, merge=any),
    # Two databases spell one organisation differently, so a paper takes the list of only one.
    "institutions": Field(
        "institutions institution researchorganizationsstandardized "
        "authorsaffiliationsnameofresearchorganization authorshipsinstitutionsdisplayname",
        "C3",
        values.names,
        _longest,
        markup=True,
    ),
    "countries": Field(
        "countries authorshipscountries", read=values.country_codes, merge=_all_distinct
    ),
    "label": Field("label class category classlabel", read=values.cell_id, merge=_first),
    "words": Field(merge=_first),
    # These complete the fields above.
    "early_year": Field("earlyaccessdate", "EY EA"),
    "last_page": Field("pageend lastpage endpage otherpages bibliolastpage", "EP"),
    # These are read together, by `parsing/author_cells.py`.
    "authors": Field(
        "authorfullnames authors authornames author authorlist authorsprimary authornamesdeduped "
        "creators authorshipsauthordisplayname authorshipsrawauthorname "
        "authorstring au",
        "AF",
    ),
    "short_authors": Field(wos="AU CA GP"),
    "orcids": Field("orcids authororcids authorshipsauthororcid", "OI"),
    "author_ids": Field("authorids authorsid researcherids authorshipsauthorid", "RI"),
    "addresses": Field(
        "addresses affiliations affiliation authoraffiliations authoraffiliation authoraddress "
        "authoraddresses",
        "C1",
    ),
    "affiliated_authors": Field("authorswithaffiliations authorsrawaffiliation"),
    "corresponding": Field(
        "correspondingauthors correspondingauthor correspondenceaddress reprintaddresses "
        "authorshipsiscorresponding",
        "RP",
    ),
    "references": Field(
        "references citedreferences referencedworks cites citedids citeddois referenceids "
        "referencedois reference refs",
        "CR",
    ),
    # These are the columns of citation and reference tables.
    "citing": Field("citing citingid citingpaper citingpaperid citingdoi"),
    "cited": Field("cited citedid citedpaper citedpaperid citeddoi"),
    "context": Field("context contexts citingsentence citingsentences"),
}
