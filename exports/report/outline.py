"""What a report says about a field, and in which order. What the papers lack is left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from ...analysis import bursts, main_path, overview, profiles, rankings, trends
from ...analysis.field import Field, LackingError
from ...analysis.networks import NETWORKS, NODES
from ...analysis.table import Table
from ...core.plurals import count
from ..figures import charts, topics
from ..figures.network import draw_network
from ..run_tables import clusters_of, positions_of
from . import sentences
from .blocks import Block, Grid, Heading, Paragraph, Picture, Report
from .topic_sections import topic_sections

T = TypeVar("T")

ROWS = 15


def outline(field: Field, methods: str, filters: str = "") -> Report:
    """`filters` says in words how the papers were chosen."""
    title = count(len(field), "paper")
    if field.topics:
        title += f" in {count(len(field.topics), 'topic')}"
    only = f"Only papers with {filters}. " if filters else ""
    made = f"Made with citeloom on {date.today():%d %B %Y}.".replace(" on 0", " on ")
    return Report(title, only + made, list(_Outline(field).blocks(methods)))


class _Outline:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.colours = {topic["topic"]: topic["colour"] for topic in field.topics}
        self.left_out: dict[str, None] = {}

    def blocks(self, methods: str) -> Iterator[Block]:
        sections = {
            "Overview": self._overview,
            "Topics": self._topics,
            "Over time": self._time,
            "Who and where": self._people,
            "Keywords": self._keywords,
            "Citations": self._citations,
            "Networks": self._networks,
            "Topic by topic": self._each_topic,
            "Methods": partial(self._methods, methods),
        }
        for name, section in sections.items():
            if blocks := list(section()):
                yield Heading(name, 1, name.lower().replace(" ", "-"))
                yield from blocks

    def _get(self, make: Callable[..., T], *arguments: object) -> T | None:
        """None, with the reason kept for the end, if the papers lack what it takes."""
        try:
            return make(self.field, *arguments)
        except LackingError as error:
            self.left_out[str(error)] = None
            return None

    def _grid(self, table: Table, *without: str) -> Grid:
        return Grid.of(table, self.colours, without)

    def _overview(self) -> Iterator[Block]:
        yield Paragraph(sentences.overview(self.field))
        if self.field.topics:
            draw = partial(topics.draw_map, clusters_of(self.field), positions_of(self.field))
            note = "Each dot is a paper, and similar papers lie close. The axes have no units."
            yield Picture("Map of the papers", draw, note, is_map=True)
        yield self._grid(overview.summary(self.field))
        if types := self._get(rankings.types, None):
            yield self._grid(types)

    def _topics(self) -> Iterator[Block]:
        if not (table := self._get(trends.topics)):
            return
        yield Paragraph(sentences.topics(table))
        yield self._grid(table)
        if len(trends.comparable(table)) > 1:
            draw = partial(charts.draw_growth, table, self.field.literature.topics)
            note = "Topics at the upper right are gaining share and are cited more than average."
            yield Picture("Growth against impact", draw, note)

    def _time(self) -> Iterator[Block]:
        field = self.field
        if (years := self._get(trends.years)) and len(years.rows) > 1:
            yield Paragraph(sentences.years(years))
            yield Picture("Papers a year", partial(charts.draw_years, years))
            yield self._grid(replace(years, rows=[row for row in years.rows if row["papers"]]))
            if any(cluster["years"] for cluster in clusters_of(field)):
                draw = partial(topics.draw_timeline, clusters_of(field), field.part_years)
                yield Picture("Each topic's papers by year", draw)
                shares = partial(draw, field.peers.papers.a_year())
                yield Picture("Each topic's share of the papers by year", shares)
        if terms := self._get(bursts.term_bursts, ROWS):
            yield Paragraph(sentences.bursts(terms))
            yield Picture("Rising and faded terms", partial(charts.draw_bursts, terms))
            yield self._grid(terms)
        if cited := self._get(bursts.reference_bursts, ROWS):
            yield self._grid(replace(cited, explanation="" if terms else cited.explanation))

    def _people(self) -> Iterator[Block]:
        if authors := self._get(rankings.authors, ROWS):
            yield Paragraph(sentences.leaders(authors, "The authors with the most papers are"))
            yield self._grid(authors, "topic")
            fractional = replace(rankings.fractional(self.field, ROWS), explanation="")
            counts = "times_cited", "h_index", "cited_in_corpus", "h_index_in_corpus"
            yield self._grid(fractional, *counts)
        if venues := self._get(rankings.venues, ROWS):
            yield Paragraph(sentences.leaders(venues, "The venues with the most papers are"))
            yield self._grid(venues)
        if institutions := self._get(rankings.institutions, ROWS):
            yield self._grid(institutions)
        if countries := self._get(rankings.countries, ROWS):
            yield Paragraph(sentences.leaders(countries, "The countries with the most papers are"))
            yield self._grid(countries)
            if corresponding := self._get(rankings.corresponding, ROWS):
                yield Picture(corresponding.title, partial(charts.draw_ranking, corresponding))
                yield self._grid(corresponding)

    def _keywords(self) -> Iterator[Block]:
        if terms := self._get(rankings.keywords, ROWS) or self._get(rankings.index_terms, ROWS):
            yield self._grid(terms)

    def _citations(self) -> Iterator[Block]:
        papers, works = self._get(rankings.papers, ROWS), self._get(rankings.references, ROWS)
        if papers and works and {r["id"] for r in papers.rows} == {r["id"] for r in works.rows}:
            works = None  # Only the corpus's own papers are cited, so it would say the same.
        for table in (papers, works, self._get(main_path.main_path)):
            if table:
                yield self._grid(table)

    def _networks(self) -> Iterator[Block]:
        for make in NETWORKS.values():
            if network := self._get(make, NODES):
                yield Picture(network.title, partial(draw_network, network), network.explanation)

    def _each_topic(self) -> Iterator[Block]:
        if self.field.topics:
            makers = profiles.distinctive, profiles.base, profiles.reading
            distinctive, base, reading = (self._get(make) for make in makers)
            yield from topic_sections(self.field, distinctive, base, reading)

    def _methods(self, methods: str) -> Iterator[Block]:
        yield Paragraph(methods)
        flow = self.field.literature.flow
        if flow.records:
            yield Picture("From records to papers", partial(charts.draw_flow, flow))
        yield self._grid(overview.flow(self.field))
        if self.left_out:
            yield Heading("What is left out", 2, "left-out")
            yield from map(Paragraph, self.left_out)
