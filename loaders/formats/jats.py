"""One JATS article, with the sentences that cite each of its references."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from ..parsing.author_cells import clean_address
from ..parsing.authorship import Author, set_authors
from ..parsing.record_builder import record_from_fields
from ..parsing.reference_text import parse_reference
from ..parsing.values import as_list, clean, find_doi, find_orcid, find_pmid, find_year
from ..records import Record, Reference
from .xml_text import Element, find_text, text_of

LONGEST_PASSAGE = 1_500
LONGEST_RANGE = 50

# While a paragraph is cut into sentences, three private characters mark each citation in it:
# \ue000, the ids of the cited references, \ue001, the citation's own text such as "[2]", \ue002.
_CITATION = re.compile("\ue000([^\ue001]*)\ue001")
_RANGE = re.compile(
    "\ue000([^\ue001]*)\ue001[^\ue002]*\ue002"
    "[\\] ]{0,3}[-–—−]{1,2}[\\[ ]{0,3}(?=\ue000([^\ue001]*))"
)
_RANGE_IN_ONE = re.compile("\ue000([^\ue001 ]*)\ue001\\[?(\\d{1,3})[-–](\\d{1,3})\\]?\ue002")
_SENTENCE_END = re.compile(
    r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\b[Ff]ig)(?<!\b[Rr]ef)(?<!\bvs)(?<!\bcf)(?<!\b[A-Z])"
    r"[.?!](?:\ue000[^\ue002]*\ue002[,–-]?)*+( )(?=[A-Z“\"\ue000])"
)
_NOT_PROSE = ("p", "table-wrap", "fig", "disp-formula", "tex-math", "object-id")


def jats_record(article: Element) -> Record:
    meta = article.find("front/article-meta")
    if meta is None:
        return Record()
    # The main abstract has no `abstract-type`. Lay summaries and teasers have one.
    abstracts = sorted(meta.iterfind("abstract"), key=lambda a: "abstract-type" in a.attrib)
    cells = {
        "doi": find_text(meta, "article-id[@pub-id-type='doi']"),
        "pmid": find_text(meta, "article-id[@pub-id-type='pmid']"),
        "title": text_of(meta.find("title-group/article-title"), _without("xref")),
        "abstract": text_of(
            next(iter(abstracts), None), _without("title", "object-id", "tex-math")
        ),
        "year": find_text(meta, "pub-date[@pub-type='ppub']/year", "pub-date/year"),
        "venue": find_text(article, "front/journal-meta//journal-title"),
        "volume": find_text(meta, "volume"),
        "issue": find_text(meta, "issue"),
        "pages": find_text(meta, "fpage"),
        "last_page": find_text(meta, "lpage"),
        "article_number": find_text(meta, "elocation-id"),
        "keywords": as_list(map(text_of, meta.iterfind("kwd-group/kwd"))),
        "categories": as_list(
            text_of(group.find("subject"))
            for group in meta.iterfind("article-categories/subj-group")
            if "discipline" in group.get("subj-group-type", "").lower()
        ),
        "type": article.get("article-type", ""),
        "language": article.get("{http://www.w3.org/XML/1998/namespace}lang", ""),
    }
    record = record_from_fields(cells, "JATS")
    set_authors(record, _authors(meta))
    listed = article.findall("back//ref") or article.findall("body//ref")
    passages = _citing_passages(article, [ref.get("id", "") for ref in listed])
    for ref in listed:
        if entry := _reference(ref):
            entry.context = "\n".join(passages.get(ref.get("id", ""), ()))
            record.references.append(entry)
    return record


def _without(*tags: str) -> Callable[[Element], str | None]:
    return lambda element: " " if element.tag in tags else None


def _name(element: Element) -> str:
    name = find_text(element, ".//surname"), find_text(element, ".//given-names")
    return ", ".join(filter(None, name)) or find_text(element, ".//collab", ".//string-name")


def _authors(meta: Element) -> Iterator[Author]:
    """An address stands inside its author's element, or elsewhere under an id.

    If no author points to an address, those in the authors' group belong to all of them.
    """
    not_address = _without("label", "sup", "institution-id", "email")
    by_id = {address.get("id"): address for address in meta.iter("aff")}
    for group in meta.iterfind("contrib-group"):
        shared = [] if group.findall("contrib/xref[@ref-type='aff']") else group.findall("aff")
        for person in group.iterfind("contrib"):
            if person.get("contrib-type", "author") != "author":
                continue
            pointers = person.iterfind("xref[@ref-type='aff']")
            ids = [id_ for pointer in pointers for id_ in pointer.get("rid", "").split()]
            own = [*person.iterfind("aff"), *(by_id[id_] for id_ in ids if id_ in by_id)]
            marked = person.get("corresp") == "yes" or person.findall("xref[@ref-type='corresp']")
            yield Author(
                _name(person),
                find_orcid(find_text(person, "contrib-id[@contrib-id-type='orcid']")),
                addresses=[clean_address(text_of(a, not_address)) for a in own or shared],
                corresponding=bool(marked),
            )


def _reference(ref: Element) -> Reference | None:
    def text(*names: str) -> str:
        return find_text(ref, *(f".//{name}" for name in names))

    whole = text_of(ref, _without("label"))
    links = " ".join(value for link in ref.iter("ext-link") for value in link.attrib.values())
    title = text("article-title", "chapter-title") or ("" if text("volume") else text("source"))
    if title or text("source"):
        entry = Reference(title=title, author=_name(ref), year=find_year(text("year")))
        entry.volume, entry.page = text("volume"), text("fpage", "elocation-id")
        parts = (entry.author, text("year"), title, text("source"), entry.volume, entry.page)
        entry.text = ", ".join(dict.fromkeys(filter(None, parts)))
    elif not (entry := parse_reference(whole)):
        return None
    entry.doi = find_doi(text("pub-id[@pub-id-type='doi']")) or find_doi(links) or entry.doi
    entry.doi = entry.doi or find_doi(text("comment"))
    if pmid := find_pmid(text("*[@pub-id-type='pmid']")):
        entry.other_id = f"pmid:{pmid}"
    return entry


def _citing_passages(article: Element, ids: list[str]) -> dict[str, dict[str, None]]:
    """For each reference's id, the distinct sentences that cite it. [2]–[4] cites 3 too."""
    order = {id_: place for place, id_ in enumerate(ids)}
    passages: dict[str, dict[str, None]] = defaultdict(dict)
    for paragraph in article.iterfind("body//p"):
        for sentence in _sentences(text_of(paragraph, _marked)):
            cited = " ".join(_CITATION.findall(sentence)).split()
            for first, last in _RANGE.findall(sentence):
                if first in order and 0 < order.get(last, 0) - order[first] <= LONGEST_RANGE:
                    cited += ids[order[first] : order[last]]
            for first, low, high in _RANGE_IN_ONE.findall(sentence):
                if first in order and int(high) - int(low) <= LONGEST_RANGE:
                    cited += ids[order[first] : order[first] + int(high) - int(low) + 1]
            passage = clean(_CITATION.sub("", sentence).replace("\ue002", ""))[:LONGEST_PASSAGE]
            for id_ in cited:
                passages[id_][passage] = None
    return passages


def _marked(element: Element) -> str | None:
    if element.tag == "xref" and element.get("ref-type") == "bibr":
        return f"\ue000{element.get('rid', '')}\ue001{text_of(element)}\ue002"
    return " " if element.tag in _NOT_PROSE else None


def _sentences(text: str) -> list[str]:
    cuts = [0, *(end.start(1) for end in _SENTENCE_END.finditer(text)), len(text)]
    return [text[start:stop] for start, stop in pairwise(cuts)]
