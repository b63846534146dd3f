"""A dendrogram, drawn sideways: a picture of the branches beside a list of links."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from scipy.cluster.hierarchy import leaves_list

from ..widgets.markup import picture, tag
from ..widgets.pieces import GREY


def tree(merges: np.ndarray, leaves: Sequence[Markup | None]) -> Markup:
    """`merges` is in scipy's format, over these leaves. A leaf that is None is left out."""
    order = [leaf for leaf in leaves_list(merges).tolist() if leaves[leaf]]
    # Heights often differ only in their last digits, so the lowest merge is moved near the leaves.
    heights = merges[:, 2] - merges[:, 2].min()
    forks = 90 - 89 * heights / (heights.max() or 1)
    places = {leaf: (100.0, row + 0.5) for row, leaf in enumerate(order)}
    path = ""
    for node, (pair, fork) in enumerate(zip(merges[:, :2], forks, strict=True), len(leaves)):
        match [places[int(child)] for child in pair if child in places]:
            case [(x, y), (other_x, other_y)]:
                path += f"M{x:.1f} {y}H{fork:.1f}V{other_y}H{other_x:.1f}"
                places[node] = fork, (y + other_y) / 2
            case [only_child]:
                places[node] = only_child
    pen = f'fill="none" stroke="{GREY}" stroke-width="1.4" vector-effect="non-scaling-stroke"'
    branches = picture("branches", "Branches", (100, len(order)), {path: pen})
    names = (tag("div", "one-line", leaves[leaf]) for leaf in order)
    return tag("div", "tree", tag("div", "", branches), tag("div", "", *names))
