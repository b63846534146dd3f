"""Walks and folds dendrograms in scipy's format."""

import numpy as np

STRAY_SHARE = 0.01


def fold(merges: np.ndarray, branches: int) -> tuple[np.ndarray, list[list[int]]]:
    """Open the largest branch until there are enough. Returns their tree, and their leaves.

    Average linkage joins strays last, one by one, so twigs under `STRAY_SHARE` are passed over.
    """
    leaves = len(merges) + 1
    children = merges[:, :2].astype(int).tolist()
    sizes = [1] * leaves + merges[:, 3].astype(int).tolist()

    def fork_under(node: int) -> int | None:
        while node >= leaves:
            small, large = sorted(children[node - leaves], key=sizes.__getitem__)
            if sizes[small] >= STRAY_SHARE * leaves:
                return node
            node = large
        return None

    tips = {2 * leaves - 2: fork_under(2 * leaves - 2)}
    forks: dict[int, int] = {}
    while len(tips) < branches and (openable := {t: f for t, f in tips.items() if f is not None}):
        node = max(openable, key=sizes.__getitem__)
        forks[node] = openable[node]
        del tips[node]
        tips |= {child: fork_under(child) for child in children[forks[node] - leaves]}
    opened = sorted(forks, key=forks.__getitem__)
    number = {node: place for place, node in enumerate([*tips, *opened])}
    top = merges[[forks[node] - leaves for node in opened]]
    below = [1] * len(tips)
    for row in top:
        first, second = number[int(row[0])], number[int(row[1])]
        below.append(below[first] + below[second])
        row[[0, 1, 3]] = first, second, below[-1]
    return top, [leaves_under(tip, children) for tip in tips]


def leaves_under(node: int, children: list[list[int]]) -> list[int]:
    found, waiting, leaves = [], [node], len(children) + 1
    while waiting:
        node = waiting.pop()
        if node < leaves:
            found.append(node)
        else:
            waiting += children[node - leaves]
    return found
