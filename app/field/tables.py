"""How a table of `analysis` looks on the page, with links to its papers, topics and people."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st
from markupsafe import Markup

from ...analysis.field import Field, LackingError
from ...analysis.table import Cells, Column, Table
from ...exports.citations import doi_url
from ..data.view import WorkspaceView
from ..widgets import downloads, urls
from ..widgets.markup import card, heading, link, paged, show, table, tag
from ..widgets.pieces import topic_link
from .data import computed

RANKED_ROWS = 200

Maker = Callable[[Field, int | None], Table]


def entity_link(kind: str, key: str, text: str) -> Markup:
    """To the overview, which lights up the papers of an author, venue, country and so on."""
    return link(urls.to("", **{kind: key}), text, style="paper")


def work_link(text: str, paper: str | None, doi: str | None) -> Markup:
    if paper:
        return link(urls.to("paper", id=paper), text, style="paper")
    if doi:
        outward = Markup('{} <a href="{}" target="_blank" rel="noreferrer">doi ↗</a>')
        return outward.format(text, doi_url(doi))
    return Markup.escape(text)


@contextmanager
def panel(name: str, title: str) -> Iterator[None]:
    """A card. If the papers lack its data, it says how to get that instead."""
    with card(f"field-{name}", height="stretch"):
        try:
            yield
        except LackingError as error:
            show(heading(title, str(error)))


@dataclass(frozen=True)
class Tables:
    workspace: WorkspaceView
    field: Field

    def ranking(self, title: str, make: Maker, kind: str = "") -> None:
        """In pages. `kind` says what the names are, if they have papers to link to."""
        with panel(make.__name__, title):
            found = computed(make, self.field, RANKED_ROWS)
            rows = paged(found.rows, lambda page: self.markup(found, page, kind))
            show(heading(found.title, found.note), rows)
            self.downloads(make, found)

    def whole(self, title: str, make: Maker, limit: int | None = None, without: str = "") -> None:
        with panel(make.__name__, title):
            found = computed(make, self.field, limit)
            show(heading(title, found.note), self.markup(found, found.rows, without=without))
            self.downloads(make, found)

    def downloads(self, make: Maker, shown: Table) -> None:
        """Of all rows, however many the page shows."""
        with st.container(horizontal=True):
            downloads.buttons(make.__name__, shown.keys, lambda: make(self.field, None).rows)

    def markup(
        self, found: Table, rows: Sequence[Cells], kind: str = "", without: str = ""
    ) -> Markup:
        """`without` is the key of a column to leave out."""
        columns = [column for column in found.filled_columns if column.key != without]
        headers = [(c.label, _classes(c, is_first=c is columns[0])) for c in columns]
        cells = [[self._cell(found, row, column, kind) for column in columns] for row in rows]
        return tag("div", "report", table(headers, cells))

    def _cell(self, found: Table, row: Cells, column: Column, kind: str) -> object:
        text = found.text(row, column)
        if column.style == "topic" and text:
            return topic_link(self.workspace, row["topic"])
        if column.style == "work":
            return work_link(text, row["id"], row["doi"])
        if column.key == "name" and "key" in row and (kind := row.get("kind", kind)):
            return entity_link(kind, row["key"], text)
        return text


def _classes(column: Column, is_first: bool) -> str:
    if column.is_number:
        return "number"
    return "third" if column.style == "topic" and not is_first else ""
