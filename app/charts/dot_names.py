"""Names beside the dots of a network or a bubble chart, where there is room for them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...analysis.layout import label_sides
from .common import INK, Settings, anchor, literal

FONT_SIZE = 12
LETTERS = 42


class NamedDot(NamedTuple):
    text: str
    href: str
    opacity: float = 1


def dot_names(
    names: Sequence[NamedDot],
    places: np.ndarray,
    radii: np.ndarray,
    view: np.ndarray,
    size: np.ndarray,
) -> list[Settings]:
    """Annotations. The two corners of `view` span `size` pixels, and `radii` are in pixels."""
    scale = size / (view[1] - view[0])
    sizes = FONT_SIZE * np.array([(0.48 * min(len(name.text), LETTERS), 1.2) for name in names])
    sides = label_sides(places * scale, radii, sizes, view * scale)
    return [
        {
            "x": x,
            "y": y,
            "text": anchor(name.href, literal(name.text, LETTERS)),
            "xanchor": ("center", "left", "right")[side[0]],
            "yanchor": ("middle", "bottom", "top")[side[1]],
            "xshift": side[0] * radius,
            "yshift": side[1] * (radius - 2),
            "showarrow": False,
            "borderpad": 0,
            "opacity": name.opacity,
            "font": {"size": FONT_SIZE, "color": INK},
        }
        for name, (x, y), radius, side in zip(names, places, radii, sides, strict=True)
        if side
    ]
