"""The report as one web page, which needs no server and no network."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import numpy as np
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from ...analysis.field import NO_TOPIC, Field
from ...analysis.layout import densest
from ..figures.canvas import figure_bytes
from ..rows import Subtopic
from ..run_tables import positions_of
from .blocks import Picture, Report

MAP_PAPERS = 20_000


def html_report(report: Report, field: Field, subtopics: list[Subtopic]) -> str:
    template, style, script = (
        Path(__file__).with_name(name).read_text("utf-8")
        for name in ("page.html", "page.css", "map.js")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        report=report,
        kind=lambda block: type(block).__name__,
        image=_image,
        map=_map_data(field, subtopics) if field.topics else None,
        style=Markup(style),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _image(picture: Picture) -> str:
    return f"data:image/svg+xml;base64,{b64encode(figure_bytes(picture.draw, 'svg')).decode()}"


def _map_data(field: Field, subtopics: list[Subtopic]) -> dict[str, object]:
    """What map.js draws. The papers are in random order, so that no topic covers another."""
    placed = np.flatnonzero(field.papers.topics != NO_TOPIC)
    drawn = np.random.default_rng(0).permutation(placed)[:MAP_PAPERS]
    papers, works = field.papers.take(drawn), field.literature.works(field.rows[drawn])
    measure, cited = field.citation_counts
    numbers = {topic["topic"] for topic in field.topics}
    return {
        "total": len(placed),
        "measure": measure if cited.any() else None,
        "topics": [
            {key: topic[key] for key in ("topic", "name", "colour")}
            | dict(zip("xy", densest(places).tolist(), strict=True), size=len(places))
            for topic, places in zip(field.topics, positions_of(field), strict=True)
        ],
        "subtopics": [
            {key: subtopic[key] for key in ("topic", "name", "x", "y")}
            for subtopic in subtopics
            if subtopic["topic"] in numbers and subtopic["terms"]
        ],
        "x": papers.positions[:, 0].round(4).tolist(),
        "y": papers.positions[:, 1].round(4).tolist(),
        "topic": papers.topics.tolist(),
        "cited": cited[drawn].astype(int).tolist(),
        "citation": [work.citation for work in works],
        "doi": [work.doi for work in works],
    }
