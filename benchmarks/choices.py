"""Softmax regression: the weights under which features best predict a choice among moves."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack

RIDGE = 1e-4


def fit_choices(features: Sequence[np.ndarray], wanted: Sequence[np.ndarray]) -> np.ndarray:
    """A position has a row of features a move, and weights for its moves that sum to its importance."""
    rows, target = vstack([csr_array(matrix) for matrix in features]).astype(float), np.concatenate(wanted)
    target /= target.sum()
    sizes = [len(shares) for shares in wanted]
    starts = np.cumsum([0, *sizes[:-1]])
    importance = np.repeat(np.add.reduceat(target, starts), sizes)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ weights
        logits -= np.repeat(np.maximum.reduceat(logits, starts), sizes)
        logits -= np.repeat(np.log(np.add.reduceat(np.exp(logits), starts)), sizes)
        gradient = (importance * np.exp(logits) - target) @ rows
        return -target @ logits + RIDGE * weights @ weights, gradient + 2 * RIDGE * weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 300}).x
