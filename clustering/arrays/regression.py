"""Regression from terms to clusters, in a few passes over the papers.

Each takes vectors in random order and their clusters (papers × k, one 1 a row), and gives weights
(terms × k). Ridge is the better on small corpora, and logistic regression on large ones.
Both are over 20 times as fast as scikit-learn's: see `benchmarks.quality libraries`.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

PENALTY = 1.0
STEPS = 4  # The clusters share their search directions, and more steps placed no more papers.

EPOCHS = 3
BATCHES = 20
RATE = 8.0
DAMPING = 4.0  # A rare term has small gradients. This keeps its steps small too.


def fit_logistic(vectors: csr_array, targets: np.ndarray) -> np.ndarray:
    """By AdaGrad, with one step size for each term. Stopping early stands in for a penalty."""
    weights = np.zeros((vectors.shape[1], targets.shape[1]), np.float32)
    squares = np.full(vectors.shape[1], DAMPING, np.float32)
    batches = [(vectors[first::BATCHES], targets[first::BATCHES]) for first in range(BATCHES)]
    for papers, wanted in batches * EPOCHS:
        gradient = papers.T @ (softmax(papers @ weights, axis=1) - wanted)
        squares += np.einsum("ij,ij->i", gradient, gradient)
        gradient *= RATE / np.sqrt(squares)[:, None]
        weights -= gradient
    return weights


def fit_ridge(vectors: csr_array, targets: np.ndarray) -> np.ndarray:
    """By block conjugate gradients, whose cost is linear in the stored entries."""
    residual = vectors.T @ targets
    weights, directions = np.zeros_like(residual), residual.copy()
    for _ in range(STEPS):
        directions /= np.maximum(np.linalg.norm(directions, axis=0), 1e-20)
        images = vectors.T @ (vectors @ directions) + PENALTY * directions
        inverse = np.linalg.pinv(directions.T @ images, rtol=1e-6, hermitian=True)
        step = inverse @ (directions.T @ residual)
        weights += directions @ step
        residual -= images @ step
        directions = residual - directions @ (inverse @ (images.T @ residual))
    return weights
