"""Turns what a command printed into paragraphs and tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from ..widgets.markup import joined, table, tag

# Advice on what to type next has a control in the dashboard.
TERMINAL_ADVICE = re.compile(r"`citeloom | --[a-z]")


def as_html(report: str) -> Markup:
    """The tables must have been printed with CITELOOM_TABS set."""
    return tag("div", "scroll medium report", joined(_blocks(report.split("\n"))))


def _blocks(lines: list[str]) -> Iterator[Markup]:
    for is_table, block in groupby(lines, lambda line: "\t" in line):
        if is_table:
            header, *rows = (line.split("\t") for line in block)
            yield table([(name, "") for name in header], rows)
        else:
            shown = (line for line in block if line.strip() and not TERMINAL_ADVICE.search(line))
            yield from (tag("p", "", line) for line in shown)
