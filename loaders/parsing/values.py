"""Turns the text of a field into its value."""

import html
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

ITEM_BREAK = "\x1f"
"""Separates the items of a cell that was a real list, in Parquet or JSON."""

_UNPRINTABLE = re.compile("\x1b\\[[\\d;]{0,12}m|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_INLINE_TAG = re.compile(
    r"</?(?:\w+:)?(?:su[bp]|inf|i|b|u|em|strong|italic|bold|scp?|span|a|underline|ext-link)"
    r"(?: [^<>]{0,300})?/?>|</?mml:[^<>]{0,300}>",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(
    r"</?(?:jats:[\w-]+|p|br|div|sec|title|h\d|li|ul|ol|abstract(?:text)?)(?: [^<>]{0,300})?/?>"
    r"(?:(?<=text>);)?|<CopyrightInformation>[^<]*(?:</CopyrightInformation>)?",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"]{1,250}")
_WHOLE_DOI = re.compile(r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:? ?)?10\.\d{4,9}/", re.I)
_OPENALEX_WORK = re.compile(r"https?://(?:api\.)?openalex\.org/(?:works/)?(W\d+)", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED_YEAR = re.compile(r"([12])[,. ](\d{3})(?:\.0+)?")
_INITIALS = re.compile(r"(?:[^\W\d_a-z][a-z]?\.[ -]*|[^\W\d_a-z][ -]*){1,4}|[JS]r\.?")


def clean(text: str) -> str:
    """One line of printable text."""
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", text).strip()


def without_markup(text: str) -> str:
    """Databases leave publishers' tags and entities in their text."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return clean(text)


def find_doi(text: str) -> str:
    """The first DOI in a text, in lower case."""
    if "10." not in text:
        return ""
    found = _DOI.search(unquote(text) if "%" in text else text)
    if not found:
        return ""
    doi = found[0].lower().replace("‐", "-").rstrip(".,;:'")
    for opening, closing in ("()", "[]", "{}"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;")
    return doi


def is_doi(text: str) -> bool:
    return "/" in text and bool(_WHOLE_DOI.match(text))


def canonical_id(text: str) -> str:
    """The one spelling of a DOI or an OpenAlex id. Any other id stays as it is."""
    if "/" not in text:
        return text
    if work := _OPENALEX_WORK.fullmatch(text):
        return work[1].upper()
    return (is_doi(text) and find_doi(text)) or text


def find_year(text: str) -> int:
    """The year in a number or a date, or 0."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    if found := _YEAR.search(text):
        return int(found[1])
    grouped = _GROUPED_YEAR.fullmatch(text.strip())
    return find_year(grouped[1] + grouped[2]) if grouped else 0


def find_pmid(text: str) -> str:
    found = re.search(r"[1-9]\d{0,11}", text) if text else None
    return found[0] if found else ""


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last else first


def distinct(items: Iterable[str]) -> list[str]:
    """Clean items in their order, without empty ones and repeats in any case."""
    kept: dict[str, str] = {}
    for item in map(clean, items):
        if item:
            kept.setdefault(item.casefold(), item)
    return list(kept.values())


def as_list(items: Iterable[str]) -> str:
    """A cell that holds these items, whatever separators they contain."""
    return "".join(item + ITEM_BREAK for item in items)


def split_items(text: str, separators: Iterable[str] = (";", "|", "\n", ",")) -> list[str]:
    """Split a list at the first of these separators that it has."""
    for separator in (ITEM_BREAK, *separators):
        if separator in text:
            return list(filter(None, map(clean, text.split(separator))))
    return [item] if (item := clean(text)) else []


def is_initials(text: str) -> bool:
    return len(text) <= 12 and text[:1].isupper() and bool(_INITIALS.fullmatch(text))


def split_authors(text: str) -> list[str]:
    """Names from a cell, where a comma may part two authors or the halves of one name."""
    if ";" in text or ITEM_BREAK in text or "|" in text:
        return split_items(text)
    groups = split_items(text.replace(" & ", " and "), (" and ", "\n"))
    return [name for group in groups for name in _split_at_commas(group)]


def _split_at_commas(text: str) -> list[str]:
    parts = split_items(text, ",")
    if len(parts) == 2 and not _is_whole_name(parts[0]):
        return [", ".join(parts)]
    names: list[str] = []
    for part in parts:
        if names and is_initials(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _is_whole_name(text: str) -> bool:
    return " " in text and text.split()[0].lower() not in ("van", "von", "de", "del", "di", "la")
