"""Streams the records of PubMed, JATS and EndNote XML. No DTD or external entity is ever loaded."""

import re
from collections.abc import Iterator

from lxml import etree

from ..files.streams import File
from ..limits import usable
from ..records import FileReport, Record, UnknownFormatError, UnreadableError
from .endnote import endnote_record
from .jats import jats_record
from .pubmed import pubmed_record

SIGNATURE = re.compile(r"\A\s*<[?!A-Za-z]")

_ROOT = re.compile(r"<([A-Za-z][\w:.-]*)")
_READERS = {
    "PubmedArticle": ("PubMed XML", pubmed_record),
    "PubmedBookArticle": ("PubMed XML", pubmed_record),
    "article": ("JATS", jats_record),
}
_ENDNOTE_READERS = {"record": ("EndNote XML", endnote_record)}


def read_xml(file: File, report: FileReport) -> Iterator[Record]:
    found = _ROOT.search(re.sub(r"(?s)<!--.{0,5000}?-->", "", file.head[:20_000]))
    root = found[1] if found else ""
    unknown = UnknownFormatError(
        f"it is XML or HTML that starts with <{root}>, and holds no PubMed, JATS or EndNote "
        "record. Export the papers as RIS, BibTeX or CSV."
    )
    if root.lower() == "html":
        raise unknown
    # Other XML has <record> elements too, such as those around JATS articles from an archive.
    readers = _ENDNOTE_READERS if root in ("xml", "records") else _READERS
    file.stream.read(len(file.head_bytes) - len(file.head_bytes.lstrip()))
    events = etree.iterparse(
        file.stream,
        tag=[f"{{*}}{name}" for name in readers],
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for _, article in events:
            report.format, convert = readers[etree.QName(article).localname]
            for element in article.iter(etree.Element) if etree.QName(article).namespace else ():
                element.tag = etree.QName(element).localname
            if usable(record := convert(article), report, f"line {article.sourceline}"):
                yield record
            article.clear()
    except etree.XMLSyntaxError as error:
        raise UnreadableError(
            f"line {error.lineno} is not valid XML ({error.msg.partition(', line')[0]}). "
            "Export the file again."
        ) from error
    if root == "PubmedArticleSet":
        report.format = "PubMed XML"
    elif not report.kept:
        raise unknown
