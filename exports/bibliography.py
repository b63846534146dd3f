"""Papers as RIS and BibTeX, for reference managers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..loaders.parsing.names import split_name
from .rows import Paper

# For each document type: RIS's type, BibTeX's entry type, and BibTeX's field for the venue.
_IN_JOURNAL = ("JOUR", "article", "journal")
_GENERIC = ("GEN", "misc", "howpublished")
_KINDS = {
    "conference paper": ("CONF", "inproceedings", "booktitle"),
    "book": ("BOOK", "book", "series"),
    "book chapter": ("CHAP", "incollection", "booktitle"),
    "thesis": ("THES", "phdthesis", "school"),
    "report": ("RPRT", "techreport", "institution"),
    "preprint": ("UNPB", "misc", "howpublished"),
    "dataset": ("DATA", "misc", "howpublished"),
    "patent": ("PAT", "misc", "howpublished"),
}

# A backslashed brace still counts towards BibTeX's balance, so braces go by name.
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def ris(papers: Iterable[Paper]) -> Iterator[str]:
    for paper in papers:
        pages = _pages(paper)
        fields = [
            ("TY", _kind(paper)[0]),
            ("ID", paper["id"]),
            ("TI", paper["title"]),
            *(("AU", _ris_author(author)) for author in paper["authors"] or []),
            ("PY", paper["year"]),
            ("T2", paper["venue"]),
            ("VL", paper["volume"]),
            ("IS", paper["issue"]),
            *zip(("SP", "EP"), pages, strict=False),
            ("DO", paper["doi"]),
            ("AB", paper["abstract"]),
            *(("KW", keyword) for keyword in paper["keywords"] or []),
            ("LA", paper["language"]),
            ("M3", _type(paper)),
            ("N1", _topic(paper)),
        ]
        lines = [f"{tag}  - {_one_line(value)}" for tag, value in fields if value]
        yield "\r\n".join([*lines, "ER  - ", "", ""])


def bibtex(papers: Iterable[Paper]) -> Iterator[str]:
    keys = Counter[str]()
    for paper in papers:
        key = re.sub(r"[^a-z0-9]+", "-", paper["id"].lower()).strip("-") or "paper"
        keys[key] += 1
        _, entry_type, venue_field = _kind(paper)
        fields = {
            "title": paper["title"] and f"{{{_latex(paper['title'])}}}",  # Keeps its capitals.
            "author": " and ".join(map(_bibtex_author, paper["authors"] or [])),
            "year": paper["year"],
            venue_field: _latex(paper["venue"]),
            "volume": _latex(paper["volume"]),
            "number": _latex(paper["issue"]),
            "pages": _latex("--".join(_pages(paper))),
            "doi": re.sub(r"[{}\\\s]", lambda m: f"%{ord(m[0]):02X}", paper["doi"] or ""),
            "abstract": _latex(paper["abstract"]),
            "keywords": _latex("; ".join(paper["keywords"] or [])),
            "language": _latex(paper["language"]),
            # In some entry types, BibTeX prints `type`. So this has the name that Scopus gave it.
            "document_type": _type(paper),
            "annote": _latex(_topic(paper)),
        }
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        repeat = f":{keys[key]}" if keys[key] > 1 else ""
        yield f"@{entry_type}{{{key}{repeat},\n{body}}}\n\n"


def _kind(paper: Paper) -> tuple[str, str, str]:
    """A review, a letter and the like are articles to both formats. `_type` tells them apart."""
    in_journal = paper["venue"] or paper["type"] not in (None, "other")
    return _KINDS.get(paper["type"] or "", _IN_JOURNAL if in_journal else _GENERIC)


def _type(paper: Paper) -> str:
    """As the databases write it: "Review; Retracted Publication"."""
    labels = [
        (paper["type"] or "").capitalize(),
        "Retracted Publication" * bool(paper["retracted"]),
    ]
    return "; ".join(filter(None, labels))


def _topic(paper: Paper) -> str:
    memberships = paper["memberships"]
    return "Topic {topic}: {topic_name}".format_map(memberships[0]) if memberships else ""


def _pages(paper: Paper) -> list[str]:
    return re.split(r"\s*[-–]+\s*", paper["pages"] or "", maxsplit=1)


def _ris_author(written: str) -> str:
    """A closing comma tells EndNote and Zotero not to split a group's name."""
    name = split_name(written)
    return name.inverted + "," * (not name.given and " " in name.surname)


def _bibtex_author(written: str) -> str:
    """Braces keep whole a name that BibTeX would split. A suffix goes before the given names."""
    name = split_name(written)
    if not name.given or re.search(r"\band\b", written, re.IGNORECASE):
        return f"{{{_latex(name.inverted)}}}"
    return _latex(", ".join(filter(None, (name.surname, name.suffix, name.given))))


def _latex(text: str | None) -> str:
    return _one_line(text or "").translate(_LATEX)


def _one_line(value: Any) -> str:
    return " ".join(str(value).split())
