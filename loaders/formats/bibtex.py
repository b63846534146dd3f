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
from ..parsing.author_cells import WOS_CORRESPONDING
from ..parsing.document_types import type_cells
from ..parsing.keywords import keyword_cells
from ..parsing.record_builder import record_from_fields, vendor_id_in
from ..parsing.values import as_list, clean, is_doi, split_items
from ..records import FileReport, Record
from ..storage.keys import fold

SIGNATURE = re.compile(r"^[ \t]*@\w+[ \t]*[{(][^\n]{0,300}\s*[\w -]{1,40}=", re.MULTILINE)

_ESCAPED = re.compile(r"\\([&%$#_{}])|[{}]")
_COMMAND = re.compile(r"\\[^&%$#_{}]")
_AND = re.compile(r"\s+and\s+(?![^{}]{0,200}\})", re.IGNORECASE)
_CITED_BY = re.compile(r"cited by:? *(\d+)", re.IGNORECASE)
_LONGEST_LATEX = 20_000

# Silence both libraries. The load's report already names each entry that they cannot read.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def read_bibtex(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "BibTeX"
    strings: dict[str, str] = {}
    for block in parse_string(file.text(), parse_stack=[]).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, ParsingFailedBlock):
            # An entry that only repeats a key or a field is usable. Any other gives None.
            block = block.ignore_error_block
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, Entry):
            fields = {fold(f.key): _value(str(f.value), strings) for f in reversed(block.fields)}
            vendor = _vendor(block.key, fields)
            report.format = f"{vendor} BibTeX" if vendor else report.format
            record = record_from_fields(_cells(block, fields, vendor), vendor or "BibTeX")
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


def _cells(entry: Entry, fields: dict[str, str], vendor: str) -> dict[str, str]:
    def text(*names: str) -> str:
        return _plain(next((fields[name] for name in names if fields.get(name)), ""))

    def verbatim(name: str) -> str:
        return _ESCAPED.sub(r"\1", fields.get(name, ""))

    # In BibTeX, braces mark one group's name. Web of Science puts them around the whole list.
    authors = fields.get("author", "")
    doubled = vendor and authors.startswith("{") and authors.endswith("}")
    names = [clean(_plain(name)) for name in _AND.split(authors[1:-1] if doubled else authors)]
    cited = (line.strip().removesuffix(".") for line in verbatim("citedreferences").splitlines())
    times_cited = _CITED_BY.search(text("note"))
    cells = {
        "vendor_id": vendor_id_in(" ".join([entry.key, verbatim("uniqueid"), verbatim("url")])),
        "doi": verbatim("doi") or next(filter(is_doi, [verbatim("url")]), ""),
        "pmid": verbatim("pmid") or verbatim("pubmedid"),
        "title": text("title"),
        "abstract": text("abstract"),
        "year": text("year", "date", "earlyaccessdate"),
        "authors": as_list(names),
        "venue": text("journal", "journaltitle", "booktitle"),
        "volume": text("volume"),
        "issue": text("number", "issue"),
        "pages": text("pages"),
        "article_number": text("articlenumber", "artnumber", "articleno"),
        "language": text("language", "langid"),
        "times_cited": times_cited[1] if times_cited else text("timescited"),
        "addresses": " ".join(text("affiliations", "affiliation").split()),
        "corresponding": text("correspondenceaddress", "correspondenceaddress1"),
        "references": verbatim("references") or as_list(cited),
    }
    cells |= type_cells(text("documenttype", "type"), entry.entry_type)
    keywords = " ".join(text("keywords").split())
    if vendor == "Web of Science":
        return cells | _wos_cells(fields, names) | {"keywords": keywords}
    if vendor == "Scopus" or "authorkeywords" in fields:
        own = " ".join(text("authorkeywords").split())
        return cells | {"keywords": own, "index_terms": keywords}
    return cells | keyword_cells(split_items(keywords))


def _wos_cells(fields: dict[str, str], authors: list[str]) -> dict[str, str]:
    """Its `Affiliation` has one address a line, first those for correspondence."""

    def lines(name: str) -> list[str]:
        return split_items(_plain(fields.get(name, "")), "\n")

    addresses = lines("affiliation")
    for_correspondence = [line for line in addresses if WOS_CORRESPONDING.search(line)]
    others = [line for line in addresses if line not in for_correspondence]
    return {
        "addresses": as_list(_with_names_in_brackets(line, authors) for line in others),
        "corresponding": as_list(for_correspondence),
        "institutions": " ".join(lines("affiliations")),
        "orcids": as_list(lines("orcidnumbers")),
        "author_ids": as_list(lines("researcheridnumbers")),
        "index_terms": " ".join(lines("keywordsplus")),
        "categories": " ".join(lines("webofsciencecategories") or lines("researchareas")),
    }


def _with_names_in_brackets(line: str, authors: list[str]) -> str:
    """Turns "Name; Name, Address" into "[Name; Name] Address", as the other exports have it."""
    *names, rest = line.split("; ")
    last = max((name for name in authors if rest.startswith(f"{name}, ")), key=len, default="")
    return f"[{'; '.join([*names, last])}] {rest[len(last) + 2 :]}" if last else rest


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
