"""One small vocabulary for the document types of all databases and reference managers."""

from collections.abc import Iterable
from functools import lru_cache

from ..storage.keys import fold
from .values import split_items

# Each type, and what the formats call it, without case, spaces and punctuation. When a paper is
# given several types, the earliest in this table counts, since it says the most.
_SPELLINGS = {
    "retraction": "retractionnotice retractionofpublication itemwithdrawal",
    "erratum": "correction corrigendum publishederratum correctionaddition",
    "book review": "reviewbook",
    "conference abstract": "meetingabstract abstract abst congressabstract",
    "editorial": "editorialmaterial introductoryjournalarticle commentreply",
    "letter": "correspondence reply",
    "note": "comment commentary articlecommentary discussion news newsitem",
    "book chapter": "chapter chap echap booksection incollection inbook bookpart "
    "electronicbooksection referenceentry entryencyclopedia",
    "review": "reviewarticle systematicreview scopingreview metaanalysis shortsurvey "
    "literaturereview",
    "conference paper": "proceedingspaper proceeding proceedings inproceedings conference conf "
    "cpaper paperconference proceedingsarticle conferenceproceedings conferenceproceeding "
    "conferenceproceedingsarticle ieeeconferences congress meeting",
    "article": "journalarticle jour ejour jfull articlejournal researcharticle electronicarticle "
    "articleinpress inpr datapaper casereport casereports briefreport magazinearticle mgzn "
    "articlemagazine ieeejournals ieeemagazines ieeeearlyaccessarticles journal",
    "preprint": "postedcontent workingpaper",
    "book": "monograph editedbook edbook ebook electronicbook wholebook bookwhole",
    "thesis": "thes dissertation phdthesis mastersthesis dissertationthesis",
    "report": "rprt techreport technicalreport",
    "dataset": "data",
    "patent": "pat",
    "other": "",
}
TYPES = tuple(_SPELLINGS)

_TYPE_OF = {
    spelling: name
    for name, others in _SPELLINGS.items()
    for spelling in (fold(name), *others.split())
}
_RETRACTED = frozenset(("retracted", "retractedpublication", "retractedarticle"))
_NO_TYPE = _RETRACTED | {"", "earlyaccess", "gen", "generic", "misc", "document", "unknown"}


@lru_cache(maxsize=2**10)
def document_type(cell: str) -> str:
    """The type that a cell such as "Article; Early Access" gives, or "" if it gives none."""
    types = {_TYPE_OF.get(label, "other") for label in _labels(cell) - _NO_TYPE}
    if "article" in types:  # "Article; Proceedings Paper" was printed in a journal.
        types.discard("conference paper")
    return most_telling(types) if types else ""


def type_cells(specific: str, general: str) -> dict[str, str]:
    """The cells `type` and `retracted`, from a free-text field and a format's own entry type."""
    chosen = general if document_type(specific) in ("", "other") else specific
    return {"type": chosen, "retracted": str(says_retracted(specific))}


def most_telling(types: Iterable[str]) -> str:
    """A reference manager calls a review an article, and a database calls it a review."""
    return min(types, key=TYPES.index)


def says_retracted(cell: str) -> bool:
    """Whether a list of types marks a retracted paper. A retraction notice is not one."""
    return "retracted" in cell.lower() and bool(_labels(cell) & _RETRACTED)


def _labels(cell: str) -> set[str]:
    return set(map(fold, split_items(cell, ";|\n")))
