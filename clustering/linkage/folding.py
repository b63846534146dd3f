"""Folds a dendrogram of many papers into a few branches that can be drawn."""

from typing import Any

import numpy as np
from scipy.cluster.hierarchy import to_tree

STRAY_SHARE = 0.01

Node = Any  # A ClusterNode of scipy's, whose annotations allow None for every child.


def fold(merges: np.ndarray, branches: int) -> tuple[np.ndarray, list[list[int]]]:
    """Split the largest branch until there are enough. Returns their tree, and their leaves.

    Both trees are in scipy's format. Average linkage joins stray papers last, one by one, so
    twigs with less than `STRAY_SHARE` of the leaves are in no branch.
    """
    root: Node = to_tree(merges)

    def first_fork(node: Node) -> Node | None:
        """The highest node at or under this one that has no stray twig for a child."""
        while not node.is_leaf():
            small, large = sorted((node.left, node.right), key=lambda child: child.count)
            if small.count >= STRAY_SHARE * root.count:
                return node
            node = large
        return None

    tips, splits = [root], []
    while len(tips) < branches and (divisible := [tip for tip in tips if first_fork(tip)]):
        largest = max(divisible, key=lambda tip: tip.count)
        fork: Node = first_fork(largest)
        tips = [*(tip for tip in tips if tip is not largest), fork.left, fork.right]
        splits.append((largest, fork))

    number = {tip.id: place for place, tip in enumerate(tips)}
    sizes, rows = [1] * len(tips), []
    for branch, fork in sorted(splits, key=lambda split: split[1].id):
        left, right = number[fork.left.id], number[fork.right.id]
        number[branch.id] = len(sizes)
        sizes.append(sizes[left] + sizes[right])
        rows.append((left, right, fork.dist, sizes[-1]))
    return np.array(rows, float).reshape(-1, 4), [tip.pre_order() for tip in tips]
