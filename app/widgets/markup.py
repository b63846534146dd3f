"""The pages' building blocks, as HTML. `Markup.format` escapes, so users' text stays text.

Nothing that users or papers wrote goes to `st.write`, a heading or a label: those read Markdown.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import compress, repeat
from typing import Literal, TypeVar
from urllib.parse import quote

import streamlit as st
from markupsafe import Markup, escape
from streamlit.delta_generator import DeltaGenerator

from ...core.errors import CiteloomError
from . import urls

T = TypeVar("T")

PAGE_ROWS = 20
NOTHING = Markup()


def joined(parts: Iterable[object]) -> Markup:
    return NOTHING.join(map(escape, parts))


def tag(name: str, style: str, *parts: object) -> Markup:
    """An element with the classes in `style`."""
    return Markup('<{0} class="{1}">{2}</{0}>').format(name, style, joined(parts))


def show(*parts: object, width: Literal["stretch", "content"] = "stretch") -> None:
    st.html(tag("div", "loom", *parts), width=width)


def link(href: str, *parts: object, style: str = "") -> Markup:
    return Markup('<a class="{}" href="{}">{}</a>').format(style, href, joined(parts))


def outside_link(resolver: str, identifier: str) -> Markup:
    """An identifier such as a DOI, which opens its resolver's page in a new tab."""
    href = resolver + quote(identifier)
    return Markup('<a href="{}" target="_blank" rel="noreferrer">{}</a>').format(href, identifier)


def muted(*parts: object) -> Markup:
    return tag("span", "muted", *parts)


def dotted(parts: Iterable[object]) -> Markup:
    """The parts that are not empty, with dots between them."""
    return Markup(" · ").join(escape(part) for part in parts if part)


def title(text: object, *facts: object) -> None:
    show(tag("h1", "", text), tag("p", "lead", dotted(facts)))


def heading(text: object, explanation: object = "") -> Markup:
    return tag("h2", "", text) + (tag("p", "hint", explanation) if explanation else NOTHING)


def note(*parts: object, kind: str = "") -> None:
    """A sentence that stands out. `kind` may be `good` or `bad`."""
    show(Markup('<p class="note {}" role="status">{}</p>').format(kind, joined(parts)))


@contextmanager
def failure_noted() -> Iterator[None]:
    """Say here why an action failed, and go on drawing the rest of the page."""
    try:
        yield
    except CiteloomError as error:
        note(str(error), kind="bad")


def card(name: str, **options: object) -> DeltaGenerator:
    return st.container(border=True, key=f"card-{name}", **options)  # pyright: ignore[reportArgumentType]


def chips(texts: Iterable[object]) -> Markup:
    return tag("div", "chips", *(tag("span", "chip", text) for text in texts))


def bar(share: float, colour: str) -> Markup:
    fill = Markup('<i style="width:{:.1%};background:{}"></i>').format(max(share, 0), colour)
    return tag("span", "bar", fill)


def picture(
    style: str, description: str, size: tuple[int, int], paths: Mapping[str, str]
) -> Markup:
    """SVG paths, each with its attributes, as a stretching image: st.html drops inline SVG."""
    drawn = "".join(f'<path {pen} d="{path}"/>' for path, pen in paths.items())
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" '
        f'preserveAspectRatio="none">{drawn}</svg>'
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return Markup('<img class="{}" alt="{}" src="{}">').format(style, description, source)


def table(
    columns: Sequence[tuple[object, str]],
    rows: Iterable[Iterable[object]],
    shown: Sequence[object] | None = None,
) -> Markup:
    """A column is its header and its classes. It is left out where `shown` is false."""

    def line(cell: str, values: Iterable[object]) -> Markup:
        cells = compress(zip(values, columns, strict=True), shown or repeat(True))
        return tag("tr", "", *(tag(cell, c[1], "" if v is None else v) for v, c in cells))

    headers = [header for header, _ in columns]
    head = tag("thead", "", line("th", headers)) if any(headers) else NOTHING
    return tag("table", "", head, tag("tbody", "", *(line("td", row) for row in rows)))


def tabs(name: str, labels: Mapping[str, str]) -> str:
    """A row of tabs whose choice lives in the URL. Only the chosen one needs drawing."""
    show(choices("tabs", name, labels))
    return urls.choice(name, list(labels))


def choices(style: str, name: str, labels: Mapping[str, str]) -> Markup:
    """Links that set `name` in the URL, styled as `tabs` or as a `switch`."""
    chosen = urls.choice(name, list(labels))
    links = (
        link(urls.here(**{name: key, "page": None}), label, style="on" if key == chosen else "")
        for key, label in labels.items()
    )
    return tag("nav", style, *links)


def rows_skipped(total: int | None = None) -> int:
    """Where the URL's page of a table begins. Past a known total, that is its last page."""
    page = max(urls.number("page") or 1, 1) - 1
    return PAGE_ROWS * (page if total is None else min(page, max(total - 1, 0) // PAGE_ROWS))


def pager(skipped: int, found: int, total: int | None = None) -> Markup:
    """With no total, `found` counts one row more than a page when another page follows."""
    page, last = skipped // PAGE_ROWS + 1, skipped + min(found, PAGE_ROWS)
    more = found > PAGE_ROWS if total is None else last < total
    if page == 1 and not more:
        return NOTHING
    return tag(
        "nav",
        "pager",
        muted(f"{min(skipped + 1, last):,}–{last:,}", f" of {total:,}" if total else ""),
        link(urls.here(page=page - 1), "‹ Previous") if page > 1 else "",
        link(urls.here(page=page + 1), "Next ›") if more else "",
    )


def paged(items: Sequence[T], draw: Callable[[Sequence[T]], Markup]) -> Markup:
    """The page of `items` that the URL names, with links to the other pages."""
    skipped = rows_skipped(len(items))
    page = items[skipped : skipped + PAGE_ROWS]
    return draw(page) + pager(skipped, len(page), len(items))


def moment(iso: str, *, seconds: bool = False) -> str:
    clock = "%H:%M:%S" if seconds else "%H:%M"
    return datetime.fromisoformat(iso).astimezone().strftime(f"%d %b %Y, {clock} %Z").lstrip("0")


def preformatted(text: str) -> Markup:
    # st.html would strip the lines' common indent.
    return tag("pre", "", escape(text).replace("\n", Markup("<br>")))
