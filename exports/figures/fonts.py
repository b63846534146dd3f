"""Finds installed fonts for the text of a figure, in whatever script it is."""

import unicodedata
from contextlib import suppress
from functools import cache

from matplotlib import font_manager

DEFAULT_FONT = "DejaVu Sans"
PLACEHOLDER_FONTS = ("Last Resort", ".LastResort", "LastResort")  # They have a box for everything.


def drawable(text: str) -> str:
    """One line, without the control characters and non-characters that make an SVG invalid."""
    kept = (
        " " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text
    )
    return " ".join("".join(kept).split())


def fonts_for(text: str) -> tuple[list[str], set[str]]:
    """A few font families that between them have the characters, and those that none has."""
    families = [DEFAULT_FONT]
    lacking = {character for character in text if not character.isspace()}
    lacking -= _found_in(DEFAULT_FONT, lacking)
    for family in _installed() if lacking else ():
        if found := _found_in(family, lacking):
            families.append(family)
            if not (lacking := lacking - found):
                break
    return families, lacking


@cache
def _installed() -> list[str]:
    """The families, sans-serif ones first. matplotlib's own list misses fonts added since."""
    manager = font_manager.fontManager
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):  # It cannot read some, such as bitmap fonts.
            manager.addfont(path)
    names = {name for name in manager.get_font_names() if not name.startswith(PLACEHOLDER_FONTS)}
    return sorted(names, key=lambda name: ("Sans" not in name, name))


def _found_in(family: str, characters: set[str]) -> set[str]:
    font = font_manager.get_font(
        font_manager.findfont(font_manager.FontProperties(family=[family]))
    )
    return {character for character in characters if font.get_char_index(ord(character))}
