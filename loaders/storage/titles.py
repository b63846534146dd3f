"""A title without what databases add to it, and the keys by which similar titles are found.

Stored pages hold these keys, so a change here needs a new schema version.
"""

import re
from functools import lru_cache

from .keys import fold, hash_of, words_of

SKETCH_BITS = 64
SMALL_WORDS = frozenset("a an and at by for from in its of on the to with".split())

# Each of these characters says about as much as three letters.
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_RETRACTED = re.compile(
    r"^\W*(?:retracted|withdrawn)(?: article)?[:\])] *| *\(retracted article\b.*", re.IGNORECASE
)
_ERRATUM_NOTE = re.compile(r"[ .]*\[(?:published )?(?:erratum|retraction) (?:appears )?in\b", re.I)
# A bracket that follows a letter belongs to the word, as in "calix[4]".
_LAST_TAG = re.compile(r"(?<=[ .;?\])])\[((?:[^\[\]]|\[[^\[\]]*\])*)\][. ]*$")
_MOST_TAGS = 6


def split_tags(title: str) -> tuple[str, list[str]]:
    """The title itself, and the notes in square brackets that follow it.

    Ovid and EBSCO add notes such as "[Chinese]" or "[Review] [48 refs]", and Scopus adds the
    title in its first language. A retraction's mark and a pointer to an erratum are dropped.
    """
    lower = title.lower()
    if "retracted" in lower or "withdrawn" in lower:
        title = _RETRACTED.sub("", title) or title
    if "[" not in title:
        return title, []
    title = _ERRATUM_NOTE.split(title, maxsplit=1)[0] or title
    tags = []
    while len(tags) < _MOST_TAGS and (tag := _LAST_TAG.search(title)):
        if not fold(rest := title[: tag.start()]):
            break  # PubMed puts a whole translated title in brackets.
        title = rest
        tags.append(tag[1])
    return title, tags


def title_length(key: str) -> int:
    """The length of a folded title in letters, allowing for Chinese, Japanese and Korean."""
    return len(key) if key.isascii() else len(key) + 2 * len(_IDEOGRAPH.findall(key))


def title_words(title: str) -> list[str]:
    """In scripts that use no spaces, each character counts as a word."""
    return words_of(title if title.isascii() else _IDEOGRAPH.sub(r" \g<0> ", title))


def title_sketch(title: str) -> int:
    """One bit for each of a title's words. Titles with the same words have the same bits."""
    sketch = 0
    for word in title_words(title):
        sketch |= _bit_of(word)
    return sketch


@lru_cache(maxsize=2**16)
def _bit_of(word: str) -> int:
    """Only a word's start counts, so that plurals and most other spellings keep their bit."""
    return 0 if word in SMALL_WORDS else 1 << hash_of(word[:5]) % SKETCH_BITS
