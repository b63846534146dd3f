"""BibTeX, from Web of Science, Scopus and reference managers."""

import logging
import re
from collections.abc import Iterator
from functools import cache

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ParsingFailedBlock, String
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from ..files.streams import File
from ..limits import usable
from ..parsing.record_builder import record_from_fields, vendor_id_in
from ..parsing.values import as_list, is_doi
from ..records import FileReport, Record
from ..storage.keys import fold

SIGNATURE = re.compile(r"^[ \t]*@\w+[ \t]*[{(][^\n]{0,300}\s*[\w -]{1,40}=", re.MULTILINE)

_ESCAPED = re.compile(r"\\([&%$#_{}])|[{}]")
_COMMAND = re.compile(r"\\[^&%$#_{}]")
_AND = re.compile(r"\s+and\s+(?![^{}]{0,200}\})", re.IGNORECASE)
_LONGEST_LATEX = 20_000

for _library in ("bibtexparser", "pylatexenc"):  # The report names what they cannot read.
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def read_bibtex(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "BibTeX"
    strings: dict[str, str] = {}
    for block in parse_string(file.text(), parse_stack=[]).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, ParsingFailedBlock):  # Also when a key or a field is repeated.
            block = block.ignore_error_block
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, Entry):
            fields = {fold(f.key): _value(str(f.value), strings) for f in reversed(block.fields)}
            vendor = _vendor(block.key, fields)
            report.format = f"{vendor} BibTeX" if vendor else report.format
            record = record_from_fields(_cells(block.key, fields, vendor), vendor or "BibTeX")
            if usable(record, report, place):
                yield record
        elif block is None:
            report.skip(place, "with a brace, quotation mark or comma missing")


def _value(raw: str, strings: dict[str, str]) -> str:
    """A field's text, which may name `@string`s and join parts with `#`."""
    parts = re.split(r'(?<=[}"\w])\s*#\s*(?=[{"])|(?<=[}"])\s*#\s*(?=\w)', raw)
    if not all(part.count("{") == part.count("}") for part in parts):
        parts = [raw]
    return "".join(p[1:-1] if p[:1] in '{"' else strings.get(p.lower(), p) for p in parts)


def _vendor(key: str, fields: dict[str, str]) -> str:
    if key.strip().startswith(("WOS:", "ISI:")) or "citedreferences" in fields:
        return "Web of Science"
    return "Scopus" if fields.get("source") == "Scopus" else ""


def _cells(key: str, fields: dict[str, str], vendor: str) -> dict[str, str]:
    def text(*names: str) -> str:
        return _plain(next((fields[name] for name in names if fields.get(name)), ""))

    def verbatim(name: str) -> str:
        return _ESCAPED.sub(r"\1", fields.get(name, ""))

    # Braces keep a group's name whole, but Web of Science doubles them around every field.
    authors = fields.get("author", "")
    doubled = vendor and authors.startswith("{") and authors.endswith("}")
    names = _AND.split(authors[1:-1] if doubled else authors)
    cited = (line.strip().removesuffix(".") for line in verbatim("citedreferences").splitlines())
    return {
        "vendor_id": vendor_id_in(" ".join([key, verbatim("uniqueid"), verbatim("url")])),
        "doi": verbatim("doi") or next(filter(is_doi, [verbatim("url")]), ""),
        "pmid": verbatim("pmid") or verbatim("pubmedid"),
        "title": text("title"),
        "abstract": text("abstract"),
        "year": text("year", "date", "earlyaccessdate"),
        "authors": as_list(_plain(name) for name in names if name != "others"),
        "venue": text("journal", "journaltitle", "booktitle"),
        "volume": text("volume"),
        "issue": text("number", "issue"),
        "pages": text("pages"),
        "article_number": text("articlenumber", "artnumber", "articleno"),
        "keywords": " ".join(text("authorkeywords", "keywords").split()),
        "references": verbatim("references") or as_list(cited),
    }


def _plain(latex: str) -> str:
    """Databases write `%`, `&` and `$` unescaped, so only text with commands is read as LaTeX."""
    if _COMMAND.search(latex) and len(latex) < _LONGEST_LATEX:
        guarded = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
        if len(re.findall(r"(?<!\\)\$", guarded)) % 2:
            guarded = re.sub(r"(?<!\\)\$", r"\\$", guarded)
        try:
            return _latex_reader().latex_to_text(guarded)
        except (RecursionError, LookupError, TypeError, ValueError, AttributeError):
            pass  # A command without its arguments: the words around it are still good.
    return _ESCAPED.sub(r"\1", latex)


@cache
def _latex_reader() -> LatexNodes2Text:
    commands = get_default_latex_context_db()
    signs = {"textbraceleft": "{", "textbraceright": "}", "textasciicircum": "^"}
    macros = [MacroTextSpec(name, sign) for name, sign in signs.items()]
    commands.add_context_category("signs", macros, prepend=True)
    return LatexNodes2Text(commands)
