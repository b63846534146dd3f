"""The report's section for each topic."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...analysis import trends
from ...analysis.field import Field
from ...analysis.table import Cells, Table, topic_caption
from . import sentences
from .blocks import Block, Cell, Grid, Heading, Paragraph

YEARS = 12
BASE_WORKS = 5
PHRASES = 8
LEADS = {"keyword": "Keywords", "author": "Authors", "venue": "Venues", "country": "Countries"}


def topic_sections(
    field: Field, distinctive: Table | None, base: Table | None, reading: Table | None
) -> Iterator[Block]:
    facts = _by_topic(trends.topics(field))
    timeline = trends.topic_years(field) if len(field.papers.a_year()) > 1 else None
    apart, years, works, papers = map(_by_topic, (distinctive, timeline, base, reading))
    if distinctive:
        yield Paragraph(
            "The keywords, authors, venues and countries under a topic are those that set it "
            f"apart, with their number of papers in it. {distinctive.explanation}"
        )
    for topic in field.topics:
        number = topic["topic"]
        yield Heading(topic_caption(number, topic["name"]), 2, f"topic-{number}", topic["colour"])
        yield Paragraph(sentences.topic(facts[number][0]))
        if topic["terms"]:
            yield Paragraph("; ".join(topic["terms"][:PHRASES]), "Phrases")
        for kind, lead in LEADS.items():
            if rows := [row for row in apart[number] if row["kind"] == kind]:
                yield Paragraph(
                    "; ".join(f"{row['name']} ({row['papers']:,})" for row in rows), lead
                )
        if timeline:
            yield _years_across(timeline, years[number][-YEARS:])
        if reading and papers[number]:
            yield Grid.of(replace(reading, rows=papers[number]), {}, ("topic",))
        if base and works[number]:
            part = replace(base, rows=works[number][:BASE_WORKS], explanation="")
            yield Grid.of(part, {}, ("topic",))


def _by_topic(table: Table | None) -> dict[int, list[Cells]]:
    rows = defaultdict(list)
    for row in table.rows if table else []:
        rows[row["topic"]].append(row)
    return rows


def _years_across(table: Table, rows: list[Cells]) -> Grid:
    _, year, papers, share = table.columns
    lines = [
        [Cell(label), *(Cell(table.text(row, column)) for row in rows)]
        for label, column in (("Papers", papers), ("Share", share))
    ]
    headers = ["", *(table.text(row, year) for row in rows)]
    caption = "Papers by year, and their share of the year's papers"
    return Grid(caption, headers, [False, *[True] * len(rows)], lines, table.note)
