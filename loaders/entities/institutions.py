"""The institution in an address, for sources that do not name it apart."""

import re
from functools import lru_cache

# Web of Science puts the institution first. Scopus and PubMed start with the department.
_DEPARTMENT = re.compile(
    r"(the )?(d[eé]part|dipart|dept\b|dep\b|faculty|facult[aéy]|school of|graduate school|division"
    r"|college of|section|unit[eé]?\b|laborato|key lab|state key|cent(er|re) (for|of|de)\b"
    r"|institute? (of|for|für|de)\b|program|group|service (de|of)|chair|research (group|unit|cent))"
    r"|.* (department|dept\.|division|unit|group|program(me)?|faculty|section)$",
    re.I,
)
_UNIVERSITY = re.compile(
    r"\buniv|universit|大学|polytechni|politecnico|institute of technology", re.I
)
_OTHER_INSTITUTION = re.compile(
    r"institut|hospital|h[oô]pital|academy|college|clinic|\bcent(er|re)\b|school|foundation|museum"
    r"|ministry|council|agency|survey|society|laborator|\b(inc|ltd|corp|corporation|gmbh)\b",
    re.I,
)
# The comma before a company's legal form, or before a campus of the University of California.
_BELONGS_TO_THE_NAME = re.compile(
    r", (?=(Inc|Ltd|LLC|Co|Corp)\b)|(?<=University of California), "
    r"(?=Berkeley|Davis|Irvine|Los Angeles|Merced|Riverside|San Diego|San Francisco|Santa [BC])"
)
# Web of Science's style, as in "Univ Paris 11" or "US Geol Survey".
_SHORTENED = re.compile(r"\b(Univ|Inst|Ctr|Natl|Acad|Sci|Res|Serv|Geol|Coll|Hosp)\b(?!\.)")
_DESCRIBES_A_PLACE = re.compile(r"\d|\b(avenue|ave|road|rd|street|drive|boulevard|blvd)\.?$", re.I)


@lru_cache(maxsize=2**14)
def institution_of(address: str) -> str:
    """Empty if the address has only a place."""
    if _SHORTENED.search(first := address.partition(",")[0].strip(" .")):
        return first
    address = _BELONGS_TO_THE_NAME.sub(" ", address)
    parts = [part.strip(" .") for part in re.split(r"[,;]", address)]
    named = [part for part in parts if not _DESCRIBES_A_PLACE.search(part)]
    whole = [part for part in named if not _DEPARTMENT.match(part)]
    for pattern in (_UNIVERSITY, _OTHER_INSTITUTION):
        if found := next(filter(pattern.search, whole), None):
            return found
    # The last two parts are the city and the country.
    return next((part for part in parts[:-2] if part in whole), parts[0] if parts[2:] else "")
