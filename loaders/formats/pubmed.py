"""One article or book record of PubMed XML."""

from ..parsing.record_builder import record_from_fields
from ..parsing.reference_text import parse_reference
from ..parsing.values import as_list, find_doi, find_pmid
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
        "authors": as_list(map(_name, authors)),
        "venue": text(".//Journal/Title", ".//BookTitle"),
        "volume": text(".//JournalIssue/Volume"),
        "issue": text(".//JournalIssue/Issue"),
        "pages": text(".//MedlinePgn", ".//StartPage"),
        "keywords": as_list(each(".//KeywordList/Keyword") + each(".//MeshHeading/DescriptorName")),
    }
    record = record_from_fields(cells, "PubMed")
    record.references = list(filter(None, map(_reference, article.iter("Reference"))))
    return record


def _name(author: Element) -> str:
    parts = (
        find_text(author, "LastName", "CollectiveName"),
        find_text(author, "ForeName", "Initials"),
    )
    return ", ".join(filter(None, parts))


def _reference(element: Element) -> Reference | None:
    entry = parse_reference(find_text(element, "Citation")) or Reference()
    entry.doi = find_doi(find_text(element, "*/ArticleId[@IdType='doi']")) or entry.doi
    if pmid := find_pmid(find_text(element, "*/ArticleId[@IdType='pubmed']")):
        entry.other_id = f"pmid:{pmid}"
    entry.text = entry.text or entry.doi or entry.other_id
    return entry if entry.text else None
