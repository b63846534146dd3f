"""The text of XML elements, without their markup."""

import html
from collections.abc import Callable, Iterator

from lxml import etree

from ..parsing.values import clean

Element = etree._Element

_BLOCKS = frozenset(("p", "title", "sec", "list-item", "td", "th", "label", "break", "caption"))


def text_of(element: Element | None, instead: Callable[[Element], str | None] | None = None) -> str:
    """All the text in an element. `instead` gives text to replace an inner element, or None."""
    return "" if element is None else clean("".join(_pieces(element, instead)))


def find_text(element: Element, *paths: str) -> str:
    """The first text at any of these paths."""
    return next(filter(None, (text_of(element.find(path)) for path in paths)), "")


def _pieces(element: Element, instead: Callable[[Element], str | None] | None) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if not isinstance(child.tag, str):
            # An entity. Keep it if it names a character, like &eacute;, and else drop it.
            character = html.unescape(child.text or "")
            yield "" if character == child.text else character
        elif instead and (replacement := instead(child)) is not None:
            yield replacement
        elif child.tag in _BLOCKS:
            yield from (" ", *_pieces(child, instead), " ")
        else:
            yield from _pieces(child, instead)
        yield child.tail or ""
