"""Places the nodes of a small network in the plane, the same way every time."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

Side = tuple[int, int]
SIDES: tuple[Side, ...] = ((0, -1), (0, 1), (1, 0), (-1, 0))  # Below, above, right, left.
ROUNDS = 150
ASPECT = 1.5
LABEL_SHAPE = 2.0  # Labels are wide, so nodes need this much more room sideways.
ROOM = 0.85  # The least distance between nodes, as a share of that in an even grid.


def lay_out(lengths: np.ndarray) -> np.ndarray:
    """`lengths` is nodes × nodes, with 0 for no link. The result fills 0 to ASPECT by 0 to 1.

    It minimises stress, the mismatch between distances in the plane and along the links.
    """
    distances = shortest_path(lengths, directed=False)
    joined = np.isfinite(distances)
    distances[~joined] = 0.8 * distances[joined].max() + lengths.max()
    weights = 1 / np.where(distances > 0, distances, np.inf) ** 2
    solver = np.linalg.pinv(_laplacian(weights), hermitian=True)
    places = _classical_scaling(distances)
    for _ in range(ROUNDS):
        places = solver @ (_laplacian(weights * distances / _gaps(places)) @ places)
    return _spread(_fitted(places @ np.linalg.svd(places, full_matrices=False)[2].T))


def _laplacian(weights: np.ndarray) -> np.ndarray:
    return np.diag(weights.sum(axis=1)) - weights


def _gaps(places: np.ndarray) -> np.ndarray:
    x, y = places.T
    return np.maximum(np.hypot(x[:, None] - x, y[:, None] - y), 1e-9)


def _classical_scaling(distances: np.ndarray) -> np.ndarray:
    """With a little noise, since nodes that start in one place would never part."""
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    noise = np.random.default_rng(0).normal(0, 0.01 * distances.max(), (len(distances), 2))
    return vectors[:, -2:] * np.sqrt(np.maximum(values[-2:], 0)) + noise


def _fitted(places: np.ndarray) -> np.ndarray:
    return (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9) * [ASPECT, 1]


def _spread(places: np.ndarray) -> np.ndarray:
    """Pushes apart the nodes that are too close to label."""
    places = places / [LABEL_SHAPE, 1]
    room = ROOM * np.sqrt(ASPECT / LABEL_SHAPE / len(places))
    for _ in range(ROUNDS // 3):
        gaps = _gaps(places)
        pushes = np.maximum(room - gaps, 0) / gaps
        np.fill_diagonal(pushes, 0)
        places = places + 0.25 * _laplacian(pushes) @ places
    return _fitted(places)


def densest(places: np.ndarray) -> np.ndarray:
    """The place that has most others close by. Their middle may be a gap between two clumps."""
    places = places[:: len(places) // 300 + 1]
    nearest = np.sort(_gaps(places), axis=1)[:, : len(places) // 3 + 1]
    return places[nearest.sum(axis=1).argmin()]


def label_sides(
    centres: np.ndarray, radii: np.ndarray, sizes: np.ndarray, frame: np.ndarray | None = None
) -> list[Side | None]:
    """Where each node's label fits, or None. Earlier nodes choose first.

    `sizes` has each label's width and height, in the units of `centres` and `radii`. Labels stay
    between the two corners of `frame`.
    """
    boxes = np.hstack([centres, 0.75 * np.column_stack([radii, radii])])  # Middle, half of size.
    sides: list[Side | None] = []
    for node, (centre, radius, half) in enumerate(zip(centres, radii, sizes / 2, strict=True)):
        sides.append(None)
        others = np.delete(boxes, node, axis=0)
        for side in SIDES:
            middle = centre + np.array(side) * (radius + half)
            if (
                frame is not None
                and ((middle - half < frame[0]) | (middle + half > frame[1])).any()
            ):
                continue
            if (np.abs(others[:, :2] - middle) >= others[:, 2:] + half).any(axis=1).all():
                boxes = np.vstack([boxes, [*middle, *half]])
                sides[-1] = side
                break
    return sides
