"""Turns the text of a field into its value."""

import html
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

ITEM_BREAK = "\x1f"
"""Separates the items of a cell that was a real list, as in JSON. No real text contains it."""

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
# A pattern that starts with plain text is found much faster, so the look behind comes second.
_DOI = re.compile(r"10\.(?<![\d.]10\.)\d{4,9}/[^\s\"]{1,250}")
_WHOLE_DOI = re.compile(r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:? ?)?10\.\d{4,9}/", re.I)
_OPENALEX_WORK = re.compile(r"https?://(?:api\.)?openalex\.org/(?:works/)?(W\d+)", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED_YEAR = re.compile(r"([12])[,. ](\d{3})(?:\.0+)?")
_MISSING = frozenset(
    ("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "-", "\\N")
) | {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"}
_GROUPED_NUMBER = re.compile(r"\d+\.0|[1-9]\d{0,2}(?:[, ]\d{3})+")
_SHOWN_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[,. '’]\d{2,3})*[,. '’]\d{3})(?:[.,]00?)?")
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_RANGE_AS_DATE = re.compile(r"(\d\d?)-([A-Z][a-z]{2})|([A-Z][a-z]{2})-(\d\d)")
_EXPONENT_NUMBER = re.compile(r"[1-9]\.(\d+)[Ee]\+(\d\d)")
_SCIENTIFIC_COUNT = re.compile(r"\d(?:\.\d{1,15})?[Ee]\+?0?[0-8]")
_PMID = re.compile(r"(?<![\d.,+])(?<!PMC)[1-9]\d{0,11}(?![.,]?\d|[Ee]\+)")
_ORCID = re.compile(r"(?<!\d)(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dXx])(?!\d)")
_INITIALS = re.compile(r"(?:[^\W\d_a-z][a-z]?\.[ -]*|[^\W\d_a-z][ -]*){1,4}|[JS]r\.?")


def clean(text: str) -> str:
    """One line of printable text."""
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", text).strip()


def without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def without_markup(text: str) -> str:
    """Text without the HTML and JATS tags and entities that databases leave in it."""
    text = without_entities(text)
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return clean(text)


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, or a word for a missing value."""
    text = cell.strip()
    return not text or (len(text) < 8 and text in _MISSING)


def cell_text(cell: str) -> str:
    """A cell's clean text, or "" if it is a word for a missing value, such as "NA" or "#N/A"."""
    text = clean(cell)
    return "" if len(text) < 8 and text in _MISSING else text


def cell_id(cell: str) -> str:
    """A cell as an id. A number that is shown as "1,001" or "1001.0" gives "1001"."""
    text = cell_text(cell)
    if text.isalnum():
        return unicodedata.normalize("NFKC", text) if text.isdigit() else text
    if _GROUPED_NUMBER.fullmatch(text):
        return re.sub(r"\D", "", text.removesuffix(".0"))
    exponent = _EXPONENT_NUMBER.fullmatch(text)
    if exponent and len(exponent[1]) == int(exponent[2]):  # Only if it has every digit.
        return text[0] + exponent[1]
    return text


def find_doi(text: str) -> str:
    """The first DOI in a text, in lower case."""
    if "10." not in text:
        return ""
    found = _DOI.search(unquote(text) if "%" in text else text)
    if not found:
        return ""
    doi = found[0].lower().replace("‐", "-").rstrip(".,;:'")
    for opening, closing in ("()", "[]", "{}") if doi[-1] in ")]}" else ():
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
    """A PubMed id, alone or within text or a link. "3.09E+07" has lost digits, so it is none."""
    if digits := _digits(text):
        return digits.lstrip("0") if len(digits) <= 12 else ""
    found = None if is_doi(text) else _PMID.search(text)
    return found[0] if found else ""


def find_orcid(text: str) -> str:
    """An ORCID in its bare form, such as 0000-0002-1825-0097."""
    found = _ORCID.search(text)
    return "-".join(found.groups()).upper() if found else ""


def database_id(text: str) -> str:
    """One spelling of a database's id: "ISI:…" becomes "WOS:…", and "2-S2.0-…" lower case."""
    id_ = canonical_id(clean(text)).replace("2-S2.0-", "2-s2.0-")
    return re.sub(r"^(?:ISI:|(?:ISI|WOS)(?=\d{15}$))", "WOS:", id_)


def whole_number(text: str) -> int | None:
    if _SCIENTIFIC_COUNT.fullmatch(text):
        return round(float(text))
    digits = _digits(text)
    return int(digits) if 0 < len(digits) < 10 else None


def _digits(text: str) -> str:
    """The digits of a cell that must be a whole number, in any country's way of showing it."""
    found = _SHOWN_NUMBER.fullmatch(cell_id(text))
    return re.sub(r"\D", "", found[1]) if found else ""


def is_true(text: str) -> bool:
    return text.strip().lower() in ("true", "yes", "y", "1", "1.0", "retracted")


def number_range(text: str) -> str:
    """Pages or issues, with a plain hyphen. Excel turns "3-9" into "03-Sep" or "09-Mar"."""
    text = cell_id(text)
    if text.isalnum():
        return text
    if (date := _RANGE_AS_DATE.fullmatch(text)) and (month := date[2] or date[3]) in _MONTHS:
        low, high = sorted((int(date[1] or date[4]), _MONTHS.index(month) + 1))
        return f"{low}-{high}"
    return re.sub(r" ?[-‐–—]+ ?", "-", text)


def terms(cell: str) -> list[str]:
    """A list of keywords. If it has no other separator, commas separate them."""
    return distinct(split_items(cell))


def names(cell: str) -> list[str]:
    """Names of organisations or categories, which may hold commas: "Physics, Applied"."""
    return distinct(map(cell_text, split_items(cell, ";|\n")))


def country_codes(cell: str) -> list[str]:
    return [code for code in distinct(split_items(cell)) if re.fullmatch("[A-Z]{2}", code)]


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last else first


def distinct(items: Iterable[str]) -> list[str]:
    """The items in their order, without empty ones and without repeats in any letter case."""
    kept: dict[str, str] = {}
    for item in items:
        if item:
            kept.setdefault(item.casefold(), item)
    return list(kept.values())


def as_list(items: Iterable[str]) -> str:
    """A cell that holds these items, whatever separators they contain."""
    return ITEM_BREAK.join([*items, ""])


def split_items(text: str, separators: Iterable[str] = (";", "|", "\n", ",")) -> list[str]:
    """Split a list at the first of these separators that it has."""
    for separator in (ITEM_BREAK, *separators):
        if separator in text:
            return list(filter(None, map(clean, text.split(separator))))
    return [item] if (item := clean(text)) else []


def is_initials(text: str) -> bool:
    return len(text) <= 12 and text[:1].isupper() and bool(_INITIALS.fullmatch(text))


def split_authors(text: str) -> list[str]:
    """The names in a cell. A comma may separate two authors, or a surname from given names."""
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
    """Whether the text before a comma is a name like "Al Namer", not a surname like "van Namer"."""
    return " " in text and text.split()[0].lower() not in ("van", "von", "de", "del", "di", "la")
