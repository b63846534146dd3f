"""A network of keywords, authors, countries or works."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from ...analysis.layout import ASPECT, label_sides
from ...analysis.networks import Network
from .canvas import WIDTH
from .fonts import drawable
from .topics import add_legend

POINTS = 72  # An inch.
MARGIN = 0.09
LABEL_SIZE = 6
LARGEST_RADIUS = 11


def draw_network(network: Network) -> Figure:
    """One unit of the axes is one point, so that labels can be kept apart."""
    scale = WIDTH * POINTS / (ASPECT + 2 * MARGIN)
    height = scale * (1 + 2 * MARGIN)
    figure = Figure((WIDTH, height / POINTS))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH * POINTS), ylim=(0, height))
    axes.set_axis_off()
    places, radii = scale * (network.positions + MARGIN), network.radii(LARGEST_RADIUS)
    links = [link for link in network.links if link.drawn]
    together = np.array([link.together for link in links])
    ends = [places[[link.source, link.target]] for link in links]
    widths = 0.3 + 1.7 * np.sqrt(together / together.max())
    axes.add_collection(LineCollection(ends, colors="#cfcfcf", linewidths=widths, zorder=0))
    colours = network.colours
    axes.scatter(*places.T, s=(2 * radii) ** 2, c=colours, edgecolors="white", linewidths=0.5)
    labels = [drawable(node.label) for node in network.nodes]
    sizes = LABEL_SIZE * np.array([(0.56 * len(label), 1.1) for label in labels])
    sides = label_sides(places, radii, sizes)
    for label, place, radius, side in zip(labels, places, radii, sides, strict=True):
        if side:
            x, y = place + np.array(side) * (radius + 0.5)
            across, up = ("center", "left", "right"), ("center", "bottom", "top")
            axes.text(x, y, label, size=LABEL_SIZE, ha=across[side[0]], va=up[side[1]])
    weights = [node.weight for node in network.nodes]
    note = f"Area: {min(weights):,} to {max(weights):,} {network.unit}."
    add_legend(figure, network.topics, note)
    return figure
