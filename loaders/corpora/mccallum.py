"""McCallum's Cora: `papers`, `citations`, `classifications` and a folder of `extractions`."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..parsing.values import clean, find_year, split_authors, split_items
from ..records import FileReport, Record, Reference
from ..tables.citation_table import citation_lists
from .linqs import id_pairs

_FIRST_LINES = {
    "papers": re.compile(r"\d+\t\S"),
    "citations": re.compile(r"\d+\t\d+\n"),
    "citations.withauthors": re.compile(r"\*\*\*\n"),
    "classifications": re.compile(r"(?:.*\n){0,5}\S+\t/"),
}
_TAGGED = re.compile(r"<(author|title|year|volume|pages)>([^<]*)")
_TAG = re.compile(r"</?[a-z]+>")
_LABEL = re.compile(r"^[^<]{0,80}(?=<)")


class McCallumCora:
    """Collects the corpus's files as an archive gives them, in any order, and then joins them."""

    def __init__(self) -> None:
        self._report: FileReport | None = None
        self._papers: list[tuple[int, list[str]]] = []
        self._classes: dict[str, str] = {}
        self._extractions: dict[str, Record] = {}
        self._citations: list[tuple[list[Record], FileReport]] = []

    def take(self, file: File) -> bool:
        """Read a file if it belongs to this corpus, and say whether it did."""
        folder, _, name = file.name.rpartition("/")
        if folder.endswith("/extractions") and (self._report or file.head_bytes[:4] == b"URL:"):
            self._extractions[name] = _extraction(file)
            return True
        if not (folder and name in _FIRST_LINES and _FIRST_LINES[name].match(file.head)):
            return False
        if name == "papers":
            self._report = FileReport(file.name, "McCallum papers")
            self._papers = list(enumerate(_rows(file), 1))
        elif name == "classifications":
            for row in _rows(file):
                self._classes.setdefault(row[0], row[-1].strip("/") if len(row) > 1 else "")
        elif name == "citations":
            report = FileReport(file.name, "McCallum citations")
            records = list(citation_lists(id_pairs(file, report), 0, 1, report))
            self._citations.append((records, report))
        return True

    def files(self) -> Iterator[tuple[Iterator[Record], FileReport]]:
        if self._report:
            yield self._records(self._report), self._report
        for records, report in self._citations:
            yield iter(records), report

    def _records(self, report: FileReport) -> Iterator[Record]:
        seen = set()
        for line, row in self._papers:
            if len(row) < 2 or not row[0].isdigit():
                report.skip(f"line {line}", "without an id and a file name")
            elif row[0] in seen:
                report.skip(f"line {line}", "because an earlier line has the same id")
            else:
                seen.add(row[0])
                record = self._extractions.pop(row[1], None) or Record()
                cited_as = _reference(row[2] if len(row) > 2 else "")
                record.id, record.label = row[0], self._classes.get(row[1], "")
                record.title = record.title or cited_as.title
                record.year = record.year or cited_as.year
                yield record


def _rows(file: File) -> Iterator[list[str]]:
    """The rows of a tab-separated file. Its text came from PostScript, and has invalid bytes."""
    lines = (line for line in file.lines(lenient=True) if line.strip())
    return ([clean(cell) for cell in line.split("\t")] for line in lines)


def _extraction(file: File) -> Record:
    fields: dict[str, str] = {}
    references: list[Reference] = []
    for line in file.lines(lenient=True):
        tag, _, value = line.partition(":")
        if tag == "Reference":
            references.append(_reference(value))
        elif tag in ("Reference-contexts", "Reference-context") and references:
            passages = [clean(_TAG.sub(" ", part)) for part in value.split("<p>")]
            references[-1].context = "\n".join(filter(None, [references[-1].context, *passages]))
        else:
            fields.setdefault(tag, clean(value))
    return Record(
        title=fields.get("Title", ""),
        abstract=fields.get("Abstract", ""),
        year=find_year(fields.get("Date", "")) or find_year(fields.get("Note", "")),
        authors=split_authors(fields.get("Author", "")),
        keywords=split_items(re.sub(r"(?i)^key ?words?\W*", "", fields.get("Keyword", ""))),
        references=[entry for entry in references if entry.text],
    )


def _reference(marked_up: str) -> Reference:
    parts = {tag: clean(value) for tag, value in reversed(_TAGGED.findall(marked_up))}
    return Reference(
        text=clean(_TAG.sub(" ", _LABEL.sub("", marked_up))),
        title=parts.get("title", "").rstrip(".,"),
        author=next(iter(split_authors(parts.get("author", ""))), ""),
        year=find_year(parts.get("year", "")),
        volume=parts.get("volume", ""),
        page=parts.get("pages", ""),
    )
