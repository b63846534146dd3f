"""The keys under which spellings of one keyword, venue or institution meet.

A key ignores case, accents, hyphens, "&" and plurals. `abbreviations.py` joins keys further.
"""

import re
from functools import lru_cache

from ..storage.keys import words_of

SMALL_WORDS = frozenset(
    "the of and for in on at de des du del della di da do la le les et y und der fur".split()
)

_SYMBOLS = str.maketrans({"&": " and ", "'": "", "’": "", "#": "sharp"})
# In "C++" and "CD4+" the sign belongs to the name. In "mark + recapture" it does not.
_PLUS = re.compile(r"(?<=[\w+])\+(?!\w)")
_SIGN = re.compile("[&'’#+]")
_ACRONYM = re.compile(r"([^()]+?) ?\(([^()]+)\)")

_NOT_PLURAL = frozenset("aids sars mers mars news means species series glasses windows".split())
_IRREGULAR = {
    **{"mice": "mouse", "lice": "louse", "geese": "goose", "teeth": "tooth", "women": "woman"},
    **{"children": "child", "indices": "index", "matrices": "matrix", "vertices": "vertex"},
    **{"larvae": "larva", "fungi": "fungus", "nuclei": "nucleus", "stimuli": "stimulus"},
    **{"bacteria": "bacterium", "criteria": "criterion", "spectra": "spectrum", "gases": "gas"},
    **{"curricula": "curriculum", "biases": "bias", "bias": "bias", "lenses": "lens"},
    **{"lens": "lens", "mosquitoes": "mosquito", "tomatoes": "tomato", "potatoes": "potato"},
    **{"media": "medium", "taxa": "taxon", "phenomena": "phenomenon", "algae": "alga"},
}
# The first ending that fits is replaced. A singular is changed too where its plural alone would
# not lead to it: "movie" and "movies" meet at "movy", "niche" and "niches" at "nich".
_ENDINGS = (
    *(("ies", "y"), ("ie", "y"), ("ches", "ch"), ("che", "ch"), ("shes", "sh"), ("xes", "x")),
    *(("sses", "ss"), ("yses", "ysis"), ("theses", "thesis"), ("gnoses", "gnosis")),
    *(("viruses", "virus"), ("censuses", "census"), ("statuses", "status")),
    *(("olves", "olf"), ("calves", "calf"), ("ss", "ss"), ("us", "us"), ("is", "is"), ("s", "")),
)

# How Web of Science shortens the words in the names of organisations. Place names are never
# shortened by guessing, or "Univ Kent" would be the University of Kentucky.
_ORGANISATION_WORDS = re.compile(
    r"(univ|inst|acad(?!ia)|technol|polytech|hosp|agr|geol|biol|ecol|environm|assoc|fdn|corp|lab|calif"
    r"|minist|zool|conservat|oceanog|nacl|autonom|educ|politecn)\w*"
)
_CONTRACTIONS = {
    **{"natl": "national", "ctr": "center", "centre": "center", "dept": "department"},
    **{"int": "international", "intl": "international", "mgmt": "management", "st": "saint"},
    **{"jpn": "japanese", "br": "british", "sch": "school", "mt": "mount", "jnl": "journal"},
}
_SHORT_IN_ORGANISATIONS = {
    **{"sci": "science", "res": "research", "coll": "college", "med": "medical", "so": "southern"},
    **{"medicine": "medical", "serv": "service", "soc": "society", "fed": "federal"},
    **{"foundation": "fdn", "nacional": "nacl", "hlth": "health", "clin": "clinic"},
    **{"engn": "engineering", "elect": "electronic", "nat": "natural", "hist": "history"},
    **{"n": "north", "s": "south", "e": "east", "w": "west", "cent": "central"},
}


@lru_cache(maxsize=2**15)
def keyword_key(keyword: str) -> str:
    """One key for "Hidden Markov models (HMM)" and "hidden markov model"."""
    words = _words(split_acronym(keyword)[0])
    return "".join([singular(word) for word in words if word != "and"])


def venue_words(venue: str) -> list[str]:
    """Cell is not Cells, and Science Education is not Science and Education."""
    # PubMed adds a subtitle, as in "Value in health : the journal of…".
    words = [_CONTRACTIONS.get(w, w) for w in _words(split_acronym(venue.split(" : ")[0])[0])]
    words = [word for word in words if word == "and" or word not in SMALL_WORDS] or words
    return words if len(words) == 1 else [singular(word) for word in words]


@lru_cache(maxsize=2**15)
def venue_key(venue: str) -> str:
    return "".join(venue_words(venue))


@lru_cache(maxsize=2**15)
def institution_key(name: str) -> str:
    """One key for "Chinese Acad Sci" and "Chinese Academy of Sciences"."""
    words = [word for word in _words(split_acronym(name)[0]) if word not in SMALL_WORDS]
    if len(words) == 1:
        return words[0]  # CNRS is no plural of CNR.
    words = (_SHORT_IN_ORGANISATIONS.get(word) or _CONTRACTIONS.get(word, word) for word in words)
    return "".join(
        short[1] if (short := _ORGANISATION_WORDS.fullmatch(word)) else singular(word)
        for word in words
    )


def split_acronym(text: str) -> tuple[str, str]:
    """The name and its acronym from "name (ACRONYM)" or "ACRONYM (name)". Else the text and ""."""
    if text.endswith(")") and (parts := _ACRONYM.fullmatch(text)):
        short, name = sorted(parts.groups(), key=len)
        if _is_acronym(short, name):
            return name, short
    return text, ""


def singular(word: str) -> str:
    """A form that an English word shares with its plural. It need not be a word itself."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 3 and word[-1] in "se" and word not in _NOT_PLURAL:
        for ending, replacement in _ENDINGS:
            if word.endswith(ending):
                return word.removesuffix(ending) + replacement
    return word


def _words(text: str) -> list[str]:
    if _SIGN.search(text):
        text = _PLUS.sub("plus", text).translate(_SYMBOLS)
    return words_of(text)


def _is_acronym(short: str, name: str) -> bool:
    """Its letters stand in the name in the same order, starting with the first."""
    wanted, letters = "".join(_words(short.removesuffix("s"))), "".join(_words(name))
    remaining = iter(letters)
    in_order = all(letter in remaining for letter in wanted)
    return " " not in short and 2 <= len(wanted) <= 8 and wanted[0] == letters[:1] and in_order
