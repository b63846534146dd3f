"""Reads a paper's authors out of the cells in which exports describe them.

Each cell names the authors in its own way, so it is tied to the author list by name, or by
position where it gives no names.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

from ..records import Record
from ..storage.keys import fold
from .authorship import Author, Byline, set_authors
from .names import split_name
from .values import ITEM_BREAK, clean, find_orcid, is_true, split_authors, split_items

AUTHOR_CELLS = frozenset(
    ("authors", "short_authors", "orcids", "author_ids", "addresses", "affiliated_authors",
     "corresponding")
)  # fmt: skip

_NO_COMMA_BETWEEN_AUTHORS = ("Web of Science", "bibliometrix", "Dimensions")
_LIST_EVERY_ADDRESS = ("Web of Science", "bibliometrix", "Scopus")
"""In these, a paper with one address has all its authors there, even if no names say so."""

# These keep the work for one paper bounded. Papers with 3,000 authors are well within them.
_MOST_CORRESPONDING = 100
_MOST_SEARCHED = 200_000_000  # Characters of the authors' entries, times addresses.

_NO_NAME = frozenset(
    ("", "[no author name available]", "[anonymous]", "[anonymous], [anonymous]", "et al", "others")
)
_AFTER_NAME = re.compile(r" ?\((?:\d{6,}|[^()@]*@[^()]*)\)$|,? et al\.?$| ?(?:…|\.\.\.)$")
_SCOPUS_ID = re.compile(r"\((\d{6,})\)$")
_EMAIL = re.compile(r"[;,.]? ?(?i:Electronic address: |e-?mail: ?)?(?<![\w.+-])[\w.+-]+@\S+")
_ORCID_SITE = re.compile(r"(?:https?://)?orcid\.org/")
_NAMED_ID = re.compile(
    r"([^;/\x1f\n]{1,200})(?:/ ?|; ORCID: )"
    r"((?:\d{4}- ?){3}\d{3}[\dXx]|[A-Z]{1,3}- ?\d{4}- ?\d{4})"
)
_NAMES_THEN_ADDRESS = re.compile(r"(?:\[([^\[\]]*)\] ?)?([^;]+)")
_SURNAMES_THEN_ADDRESS = re.compile(r"\(([^()]*)\) ?(.+)")
WOS_CORRESPONDING = re.compile(r" ?\((?:corresponding|reprint) author\),? ?", re.IGNORECASE)
_CORRESPONDING_BREAK = re.compile(r"(?<=\.); ?|\x1f")
_NEXT_AUTHOR = re.compile(r"(?<=\)); (?=[^;()]{1,200} \()")


def read_authors(record: Record, cells: Mapping[str, str], vendor: str) -> None:
    """`cells` has those of AUTHOR_CELLS that are not empty."""
    written = cells.get("authors") or cells.get("short_authors", "")
    if len(cells) == 1 and written and "(" not in written:  # Only names: skip the slow work.
        record.authors = list(filter(None, map(_name, _split(written, vendor))))
        return
    authors = _authors(written, vendor)
    byline = Byline(authors)
    if "authors" in cells and "short_authors" in cells:
        _mend_surnames(byline, _authors(cells["short_authors"], vendor))
    for author, text in _per_author(byline, cells.get("orcids", "")):
        author.orcid = _lowest(author.orcid, find_orcid(text))
    for author, text in _per_author(byline, cells.get("author_ids", "")):
        author.id = _lowest(author.id, author_id(text, vendor))
    addresses = list(_addresses(byline, cells.get("addresses", "")))
    _link_addresses(byline, cells.get("affiliated_authors", ""), addresses)
    _mark_corresponding(byline, cells.get("corresponding", ""), addresses)
    if vendor in _LIST_EVERY_ADDRESS and len(set(addresses)) == 1:
        for author in authors:
            author.addresses.append(addresses[0])
    set_authors(record, authors, addresses)


def author_id(text: str, vendor: str) -> str:
    """A database's id for a person, behind the database's name."""
    if found := re.search(r"openalex\.org/(A\d+)", text):
        return f"openalex:{found[1]}"
    if re.fullmatch(r"[A-Z]{1,3}-\d{4}-\d{4}", text):
        return f"wos:{text}"
    if re.fullmatch(r"(?:scopus|wos|openalex):\S+", text):
        return text
    return f"scopus:{text}" if vendor == "Scopus" and text.isdigit() else ""


def addresses_in(text: str) -> list[str]:
    """Publishers join one author's addresses with semicolons."""
    return list(filter(None, map(clean_address, text.split(";"))))


def clean_address(text: str) -> str:
    """An address without e-mail addresses and the closing full stop."""
    return clean(_EMAIL.sub("", text) if "@" in text else text).strip(" .,;")


def _split(cell: str, vendor: str) -> list[str]:
    """Where commas never separate authors, "Garcia Lopez, Maria" is surely one person."""
    if vendor in _NO_COMMA_BETWEEN_AUTHORS or (cell.endswith(")") and _SCOPUS_ID.search(cell)):
        return split_items(cell, ";|\n")
    return split_authors(cell)


def _authors(cell: str, vendor: str) -> list[Author]:
    authors = []
    for written in _split(cell, vendor):
        if name := _name(written):
            found = _SCOPUS_ID.search(written)
            authors.append(Author(name, id=f"scopus:{found[1]}" if found else ""))
    return authors


def _name(written: str) -> str:
    """A name without the id, e-mail address or "et al." after it. A placeholder gives ""."""
    if written.endswith((")", "…", "..", "al", "al.")):
        written = _AFTER_NAME.sub("", written)
    return "" if written.rstrip(".").lower() in _NO_NAME else written.rstrip(",")


def _mend_surnames(byline: Byline, short: list[Author]) -> None:
    """Web of Science writes Juan Jose Luque in full as "Jose Luque, Juan", and short as
    "Luque, JJ". The short form shows where the surname starts."""
    if len(short) != len(byline.authors):
        return
    for author, brief in zip(byline.authors, short, strict=True):
        byline.add_spelling(brief.name, author)
        written, (surname, comma, given) = author.name, author.name.partition(", ")
        if comma and " " in surname:
            known = split_name(brief.name)
            moved = surname.removesuffix(f" {known.surname}")
            mended = f"{known.surname}, {given} {moved}"
            if moved != surname and split_name(mended).initials == known.initials:
                author.name = mended
        elif not comma and fold(written) == fold(brief.name):
            author.name = split_name(written).inverted  # bibliometrix: "QUILL A"


def _lowest(first: str, second: str) -> str:
    """A person with two ids gets the same one in every paper that lists both."""
    return min(first, second) if first and second else first or second


def _in_order(cell: str) -> list[str]:
    """The items of a list that has one for each author, including the empty ones."""
    separator = next((sign for sign in (ITEM_BREAK, "|") if sign in cell), ";")
    return [item.strip() for item in cell.split(separator)]


def _per_author(byline: Byline, cell: str) -> Iterator[tuple[Author, str]]:
    """Each id in a cell with its author: "Name/id; Name/id", or only ids, in the authors' order."""
    if named := _NAMED_ID.findall(_ORCID_SITE.sub("", cell)):
        for name, id_ in named:
            if author := byline.find(name.removeprefix("ORCID:").strip(" ,")):
                yield author, id_.replace(" ", "")
    elif cell:
        items, count = _in_order(cell), len(byline.authors)
        if len(items) >= count and not any(items[count:]):
            yield from zip(byline.authors, items, strict=False)


def _addresses(byline: Byline, cell: str) -> Iterator[str]:
    """Each address. It is added to the authors whose names stand in brackets before it."""
    if cell.startswith("("):  # Ovid: "(Shan, Wang) Address", one a line.
        lines = split_items(cell, "\n")
        found = [(_SURNAMES_THEN_ADDRESS.fullmatch(line), line) for line in lines]
        pairs = [(m[1].replace(",", ";"), m[2]) if m else ("", line) for m, line in found]
    else:
        pairs = _NAMES_THEN_ADDRESS.findall(re.sub(r"[;\x1f\n][;\x1f\s]*", ";", cell))
    for names, text in pairs:
        if address := clean_address(text):
            for name in filter(None, map(str.strip, names.split(";"))):
                if author := byline.find(name):
                    author.addresses.append(address)
            yield address


def _link_addresses(byline: Byline, cell: str, addresses: list[str]) -> None:
    """Read a list of the authors in which each name is followed by its addresses."""
    if not cell:
        return
    if not addresses:  # Dimensions: "Name (Address; Address); Name (Address)"
        for entry in _NEXT_AUTHOR.split(cell):
            name, _, own = entry.partition(" (")
            if author := byline.find(name.strip()):
                author.addresses += addresses_in(own.removesuffix(")"))
        return
    # Scopus: "Name, Address, Address; Name, Address". Only the known addresses show where one ends.
    entries = split_items(cell, ";")
    if len(entries) != len(byline.authors) or len(cell) * len(addresses) > _MOST_SEARCHED:
        return
    longest_first = sorted(set(addresses), key=lambda address: (-len(address), address))
    for author, entry in zip(byline.authors, entries, strict=True):
        found = []
        for address in longest_first:
            if (start := entry.find(address)) >= 0:
                found.append((start, address))
                entry = entry.replace(address, "\0" * len(address))
        author.addresses += [address for _, address in sorted(found)]


def _mark_corresponding(byline: Byline, cell: str, addresses: list[str]) -> None:
    """A corresponding author's first address becomes the one for correspondence."""
    rank = 0
    for author, text in islice(_corresponding(byline, cell, set(addresses)), _MOST_CORRESPONDING):
        address = _as_listed(clean_address(text), author.addresses if author else [], addresses)
        if address and address not in addresses:
            addresses.append(address)
        if author and not author.corresponding:
            author.corresponding = rank = rank + 1
            author.addresses.insert(0, address)


def _corresponding(
    byline: Byline, cell: str, addresses: set[str]
) -> Iterator[tuple[Author | None, str]]:
    """Each corresponding author, or None for a name that fits no author, with the address."""
    if not cell:
        return
    if WOS_CORRESPONDING.search(cell):  # "Name; Name (corresponding author), Address.; Name ..."
        for entry in _CORRESPONDING_BREAK.split(cell):
            if len(halves := WOS_CORRESPONDING.split(entry)) == 2:
                yield from ((byline.find(name), halves[1]) for name in split_items(halves[0], ";"))
    elif any(map(is_true, flags := _in_order(cell))):  # OpenAlex: "True|False"
        yield from (
            (a, "") for a, flag in zip(byline.authors, flags, strict=False) if is_true(flag)
        )
    else:  # Scopus: "Name; Address; email: ...". Dimensions: "Name (Organisation); Name".
        items = split_items(re.sub(r" \([^()]*\)", "", cell), ";")
        for item, following in pairwise([*items, ""]):
            if item.count(",") < 2 and (author := byline.find(item)):
                yield author, following if following in addresses else ""


def _as_listed(address: str, own: list[str], others: list[str]) -> str:
    """The address for correspondence often repeats a listed one, with a street added."""

    def organisation_and_country(text: str) -> tuple[str, str]:
        return text.partition(",")[0].lower(), text.rpartition(" ")[2].lower()

    if not address or address in others:
        return address
    wanted = organisation_and_country(address)
    return next((a for a in (*own, *others) if organisation_and_country(a) == wanted), address)
