"""Places the nodes of a small network in the plane, the same way every time."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

ROUNDS = 150
ASPECT = 1.5
ROOM = 0.75  # The least distance between nodes, as a share of that in an even grid.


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
    room = ROOM * np.sqrt(ASPECT / len(places))
    for _ in range(ROUNDS // 3):
        gaps = _gaps(places)
        pushes = np.maximum(room - gaps, 0) / gaps
        np.fill_diagonal(pushes, 0)
        places = places + 0.25 * _laplacian(pushes) @ places
    return _fitted(places)
