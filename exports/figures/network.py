"""A network of keywords, authors, countries or works."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from ...analysis.layout import ASPECT
from ...analysis.networks import Network
from .canvas import POINTS, WIDTH, name_dots
from .fonts import drawable
from .topics import add_legend

MARGIN = 0.09
LABEL_SIZE = 6
LARGEST_RADIUS = 11


def draw_network(network: Network) -> Figure:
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
    name_dots(axes, [drawable(node.label) for node in network.nodes], places, radii, LABEL_SIZE)
    weights = [node.weight for node in network.nodes]
    note = f"Area: {min(weights):,} to {max(weights):,} {network.unit}."
    add_legend(figure, network.topics, note)
    return figure
