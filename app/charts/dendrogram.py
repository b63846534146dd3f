"""A dendrogram, drawn sideways: a picture of the branches beside a list of links."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from ..widgets.markup import picture, tag
from ..widgets.pieces import GREY
from .trees import leaves_under


def tree(merges: np.ndarray, leaves: Sequence[Markup]) -> Markup:
    """`merges` is in scipy's format, over these leaves."""
    children = merges[:, :2].astype(int).tolist()
    order = leaves_under(2 * len(children), children)
    rows = (np.argsort(order) + 0.5).tolist()
    # Heights often differ only in their last digits, so the lowest merge is moved near the leaves.
    heights = merges[:, 2] - merges[:, 2].min()
    x = [100.0] * len(leaves) + (90 - 89 * heights / (heights.max() or 1)).tolist()
    path = ""
    for (first, second), fork in zip(children, x[len(leaves) :], strict=True):
        path += f"M{x[first]:.1f} {rows[first]}H{fork:.1f}V{rows[second]}H{x[second]:.1f}"
        rows.append((rows[first] + rows[second]) / 2)
    pen = f'fill="none" stroke="{GREY}" stroke-width="1.4" vector-effect="non-scaling-stroke"'
    branches = picture("branches", "Branches", (100, len(leaves)), path, pen)
    names = (tag("div", "one-line", leaves[leaf]) for leaf in order)
    return tag("div", "tree", tag("div", "", branches), tag("div", "", *names))
