"""Tells English from other text, to which an English model would give misleading vectors."""

import re
from collections.abc import Callable

from ...clustering.text.stop_words import ENGLISH_STOP_WORDS, OTHER_STOP_WORDS

# An English tokenizer cuts other languages into shorter tokens. Its letters per token are about
# 5 for English abstracts, 4 for medical titles, 2.1 to 2.9 for other languages in the Latin
# alphabet, and 1 for Russian and Chinese.
SURELY_OTHER = 2.7
SURELY_ENGLISH = 4

_WORD = re.compile(r"[^\W\d_]+")


def is_english(text: str, count_tokens: Callable[[str], int]) -> bool:
    """By the length of its tokens and, where that leaves a doubt, by its stop words."""
    words = _WORD.findall(text.lower())
    letters_per_token = sum(map(len, words)) / max(count_tokens(" ".join(words)), 1)
    if not SURELY_OTHER <= letters_per_token < SURELY_ENGLISH:
        return letters_per_token >= SURELY_ENGLISH
    english = sum(word in ENGLISH_STOP_WORDS for word in words)
    return english >= sum(word in OTHER_STOP_WORDS for word in words)
