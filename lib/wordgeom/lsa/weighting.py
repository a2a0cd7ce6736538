"""Weights that make a word count for more the fewer documents it is spread over."""

import numpy as np
from scipy import sparse

WEIGHTINGS = ("log-entropy", "tf-idf", "count")


def check_weighting(weighting: str) -> None:
    if weighting not in WEIGHTINGS:
        raise ValueError(f"weighting must be one of {', '.join(WEIGHTINGS)}, not {weighting!r}.")


def entropy_weights(counts: sparse.csr_array) -> np.ndarray:
    """g = 1 + Σ p log p / log n for each row of (words, n documents) counts.

    A word in one document gets 1; a word spread evenly over them all gets 0.
    """
    counts = sparse.csr_array(counts)
    n = counts.shape[1]
    if n == 1:
        return np.ones(counts.shape[0])
    p = counts.data / _spread(counts.sum(axis=1), counts)
    g = 1 + _like(counts, p * np.log(p)).sum(axis=1) / np.log(n)
    return np.where(g < 1e-12, 0.0, g)  # rounding must not give such a word a direction


def weigh(
    counts: sparse.csr_array, weighting: str = "log-entropy"
) -> tuple[sparse.csr_array, np.ndarray]:
    """The weighted (words, documents) matrix, and each word's global weight g."""
    check_weighting(weighting)
    counts = sparse.csr_array(counts)
    local = counts.data
    if weighting == "log-entropy":
        local, g = np.log1p(counts.data), entropy_weights(counts)
    elif weighting == "tf-idf":
        g = np.log(counts.shape[1] / np.maximum(np.diff(counts.indptr), 1))
    else:
        g = np.ones(counts.shape[0])
    return _like(counts, local * _spread(g, counts)), g


def _spread(by_row: np.ndarray, counts: sparse.csr_array) -> np.ndarray:
    return np.repeat(by_row, np.diff(counts.indptr))


def _like(counts: sparse.csr_array, data: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((data, counts.indices, counts.indptr), shape=counts.shape)
