"""One article or book record of PubMed XML."""

from ..parsing.author_cells import addresses_in
from ..parsing.authorship import Author, set_authors
from ..parsing.record_builder import record_from_fields
from ..parsing.reference_text import parse_reference
from ..parsing.values import as_list, find_doi, find_orcid, find_pmid
from ..records import Record, Reference
from .xml_text import Element, find_text, text_of


def pubmed_record(article: Element) -> Record:
    def text(*paths: str) -> str:
        return find_text(article, *paths)

    def each(path: str) -> list[str]:
        return [text_of(element) for element in article.iterfind(path)]

    authors = article.findall("*/Article/AuthorList/Author") or article.findall(
        "BookDocument/AuthorList/Author"
    )
    cells = {
        "pmid": text("*/PMID"),
        "doi": text("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
        "title": text(".//ArticleTitle", ".//BookTitle", ".//VernacularTitle"),
        "abstract": " ".join(each(".//Abstract/AbstractText")),
        "year": text(".//PubDate/Year", ".//PubDate/MedlineDate", ".//ArticleDate/Year"),
        "venue": text(".//Journal/Title", ".//BookTitle"),
        "volume": text(".//JournalIssue/Volume"),
        "issue": text(".//JournalIssue/Issue"),
        "pages": text(".//MedlinePgn", ".//StartPage"),
        "keywords": as_list(each(".//KeywordList/Keyword")),
        "index_terms": as_list(each(".//MeshHeading/DescriptorName")),
        "type": as_list(each(".//PublicationType")),
        "language": text(".//Language"),
        "retracted": str(bool(each(".//CommentsCorrections[@RefType='RetractionIn']"))),
    }
    record = record_from_fields(cells, "PubMed")
    set_authors(record, map(_author, authors))
    record.references = list(filter(None, map(_reference, article.iter("Reference"))))
    return record


def _author(element: Element) -> Author:
    name = (
        find_text(element, "LastName", "CollectiveName"),
        find_text(element, "ForeName", "Initials"),
    )
    return Author(
        ", ".join(filter(None, name)),
        find_orcid(find_text(element, "Identifier[@Source='ORCID']")),
        addresses=addresses_in(";".join(map(text_of, element.iter("Affiliation")))),
    )


def _reference(element: Element) -> Reference | None:
    entry = parse_reference(find_text(element, "Citation")) or Reference()
    entry.doi = find_doi(find_text(element, "*/ArticleId[@IdType='doi']")) or entry.doi
    if pmid := find_pmid(find_text(element, "*/ArticleId[@IdType='pubmed']")):
        entry.other_id = f"pmid:{pmid}"
    entry.text = entry.text or entry.doi or entry.other_id
    return entry if entry.text else None
