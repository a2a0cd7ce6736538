"""Gram-Schmidt: an orthonormal basis for the span of some vectors, one vector at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# Word vectors are stored in float32, so a dependent one leaves about 1e-7 of its length behind.
WORD_TOLERANCE = 1e-5
BLOCK = 512  # vectors at a time, in a list so long that most of them add nothing


def length(v: np.ndarray) -> np.ndarray:
    """The length of each row, as a column."""
    return np.sqrt(np.vecdot(v, v))[..., None]


def shadow(v: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """The part of v that lies in the span of orthonormal axes: Σ (v · e) e."""
    return v @ axes.mT @ axes


def gram_schmidt(vectors: np.ndarray, tolerance: float = WORD_TOLERANCE) -> np.ndarray:
    """A row for each of the (n, d) vectors: the axis that it adds, or zeros if it adds none.

    The dots let a stack of such lists, (lists, n, d), go through together.
    """
    axes, rounding = np.zeros(vectors.shape), tolerance * length(vectors)
    for i in range(vectors.shape[-2]):
        row = np.s_[..., i : i + 1, :]
        v, so_far = vectors[row], axes[..., :i, :]
        remainder = v - shadow(v, so_far)
        remainder -= shadow(remainder, so_far)  # again, for what rounding left behind
        left = length(remainder)
        axes[row] = remainder / np.where(left > rounding[row], left, np.inf)
    return axes


def orthonormal_basis(vectors: ArrayLike, tolerance: float | None = None) -> np.ndarray:
    """(rank, d) orthonormal rows with the span of the (n, d) `vectors`, taken in order.

    A vector adds an axis if more than `tolerance` of its own length lies outside the span so far:
    by default 1e-10, or 1e-5 for float32.
    """
    table, tolerance = _checked(vectors, tolerance)
    basis, dims = table[:0], table.shape[1]
    for start in range(0, len(table), BLOCK):
        if len(basis) < dims:
            axes = gram_schmidt(np.vstack([basis, table[start : start + BLOCK]]), tolerance)
            basis = axes[axes.any(axis=1)][:dims]
    return basis


class Step(NamedTuple):
    """One vector's turn: vector = shadow + remainder."""

    basis: np.ndarray  # the axes so far
    vector: np.ndarray
    shadow: np.ndarray  # the part inside their span
    remainder: np.ndarray
    axis: np.ndarray | None  # the remainder at length 1, or None if nothing remained


def gram_schmidt_steps(vectors: ArrayLike, tolerance: float | None = None) -> list[Step]:
    """The working of `orthonormal_basis`, a step for each vector."""
    table, tolerance = _checked(vectors, tolerance)
    steps, basis = [], table[:0]
    for v, axis in zip(table, gram_schmidt(table, tolerance), strict=True):
        part = shadow(v, basis)
        steps.append(Step(basis, v, part, v - part, axis if axis.any() else None))
        basis = np.vstack([basis, axis]) if axis.any() else basis
    return steps


def _checked(vectors: ArrayLike, tolerance: float | None) -> tuple[np.ndarray, float]:
    given = np.asarray(vectors)
    if given.shape == (0,):
        given = given.reshape(0, 0)
    if given.ndim != 2 or given.dtype.kind not in "biuf" or not np.isfinite(given).all():
        raise ValueError("vectors must be a table of finite numbers, one vector to a row.")
    if tolerance is None:
        tolerance = WORD_TOLERANCE if given.dtype == np.float32 else 1e-10
    return given.astype(float), tolerance
