"""Topics' names in exported figures, whatever they hold."""

from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.text import Text

from citeloom.exports.figures.canvas import NO_FONT, figure_bytes
from citeloom.exports.figures.fonts import fonts_for
from citeloom.exports.figures.topics import draw_map, draw_timeline

LONG = "magnetization reversal in perpendicular bit-patterned media, switching field distribution"


def draw(kind, name):
    topic = {"topic": 1, "name": name, "size": 2, "colour": "#000000"}
    topic |= {"years": [2020], "year_counts": [2]}
    return draw_map([topic], [np.eye(2)]) if kind == "map" else draw_timeline([topic])


@pytest.mark.parametrize("kind", ["map", "timeline"])
@pytest.mark.parametrize(
    ("name", "shown"),
    [(LONG, LONG), ("a\x00b\x1b\ud800\uffff <c>&", "a b <c>&"), ("深度学习", "深度学习")],
)
def test_an_svg_is_valid_and_has_the_whole_name(kind, name, shown):
    svg = ElementTree.fromstring(figure_bytes(lambda: draw(kind, name), "svg"))
    assert shown in " ".join(" ".join(svg.itertext()).split())


def test_another_font_is_found_for_what_the_default_lacks():
    families, lacking = fonts_for("a \N{MATHEMATICAL SCRIPT CAPITAL A}")  # matplotlib brings STIX.
    assert len(families) == 2 and not lacking


@pytest.mark.parametrize("kind", ["map", "timeline"])
def test_what_no_font_has_is_not_drawn_as_boxes_and_the_figure_says_so(kind):
    figures = []
    figure_bytes(lambda: figures.append(draw(kind, "\U0010f000 bats")) or figures[0], "png")
    texts = [text.get_text() for text in figures[0].findobj(Text)]
    assert NO_FONT in texts
    assert any(text.startswith("1  … bats") for text in texts)
