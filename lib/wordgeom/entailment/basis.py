"""Gram-Schmidt: an orthonormal basis for the span of some vectors, one vector at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# Word vectors are stored in float32, so a dependent one leaves about 1e-7 of its length behind.
WORD_TOLERANCE = 1e-5


class Step(NamedTuple):
    """One vector's turn: vector = shadow + remainder."""

    basis: np.ndarray  # the axes so far
    vector: np.ndarray
    shadow: np.ndarray  # the part inside their span
    remainder: np.ndarray
    axis: np.ndarray | None  # the remainder at length 1, or None if nothing remained


def orthonormal_basis(vectors: ArrayLike, tolerance: float | None = None) -> np.ndarray:
    """(rank, d) orthonormal rows with the span of the (n, d) `vectors`, taken in order.

    A vector adds an axis if more than `tolerance` of its own length lies outside the span so far:
    by default 1e-10, or 1e-5 for float32.
    """
    axes, added = gram_schmidt(*_stack_of_one(vectors, tolerance))
    return axes[0, : added.sum()]


def gram_schmidt_steps(vectors: ArrayLike, tolerance: float | None = None) -> list[Step]:
    """The working of `orthonormal_basis`, a step for each vector."""
    stack, tolerance = _stack_of_one(vectors, tolerance)
    (axes,), (added,) = gram_schmidt(stack, tolerance)
    steps = []
    for vector, adds, rank in zip(stack[0], added, np.cumsum(added) - added, strict=True):
        part = shadow(vector, axes[:rank])
        steps.append(Step(axes[:rank], vector, part, vector - part, axes[rank] if adds else None))
    return steps


def shadow(vector: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """The part of a (..., d) vector that lies in the span of (..., rank, d) orthonormal axes."""
    return ((vector[..., None, :] @ axes.mT) @ axes)[..., 0, :]


def gram_schmidt(stack: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
    """Gram-Schmidt on many lists of vectors at once, (lists, n, d).

    Returns the axes, (lists, min(n, d), d) with rows of zeros after each list's last, and
    whether each vector added one, (lists, n).
    """
    lists, n, d = stack.shape
    axes = np.zeros((lists, min(n, d), d))
    added = np.zeros((lists, n), dtype=bool)
    rank = np.zeros(lists, dtype=int)
    squares = np.vecdot(stack, stack)
    for i in range(n):
        if i >= d and rank.min() == d:
            break
        basis = axes[:, : rank.max()]
        remainder = stack[:, i] - shadow(stack[:, i], basis)
        left = np.vecdot(remainder, remainder)
        # Where most of a vector cancelled, rounding has bent what is left: straighten it.
        if (bent := np.flatnonzero(left < 0.1 * squares[:, i])).size:
            remainder[bent] -= shadow(remainder[bent], basis[bent])
            left[bent] = np.vecdot(remainder[bent], remainder[bent])
        added[:, i] = (left > tolerance**2 * squares[:, i]) & (rank < d)
        new = np.flatnonzero(added[:, i])
        axes[new, rank[new]] = remainder[new] * left[new, None] ** -0.5
        rank[new] += 1
    return axes, added


def span_shadows(stack: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Shadows of (lists, m, d) targets on the spans of (lists, n, d) words, and the spans' ranks.

    A shadow is also a least-squares fit, which needs no axes and is several times quicker. That
    is accurate only for clearly independent words, so the other lists go through Gram-Schmidt.
    """
    lists, n, d = stack.shape
    shadows, rank, hard = np.empty(targets.shape), np.zeros(lists, int), np.ones(lists, bool)
    if 0 < n < d:
        gram = stack @ stack.mT
        scale = np.maximum(gram.diagonal(0, 1, 2), 1e-300)[:, None, :] ** -0.5
        cosines = gram * scale * scale.mT
        new = ~np.triu(cosines > 1 - 1e-12, 1).any(axis=1, keepdims=True)  # repeats add nothing
        cosines *= new & new.mT
        inverse = np.linalg.inv(cosines + np.eye(n) * np.where(new, 1e-15, 1))
        shadows = ((targets @ stack.mT) * (scale * new) @ inverse * scale) @ stack
        # The diagonal holds 1 / sin² of the angle between each word and the span of the others.
        rank, hard = new.sum(axis=(1, 2)), np.abs(inverse.diagonal(0, 1, 2)).max(axis=1) > 1e4
    if hard.any():
        axes, added = gram_schmidt(stack[hard], WORD_TOLERANCE)
        shadows[hard], rank[hard] = targets[hard] @ axes.mT @ axes, added.sum(axis=1)
    return shadows, rank


def _stack_of_one(vectors: ArrayLike, tolerance: float | None) -> tuple[np.ndarray, float]:
    given = np.asarray(vectors)
    if given.shape == (0,):
        given = given.reshape(0, 0)
    if given.ndim != 2 or given.dtype.kind not in "biuf" or not np.isfinite(given).all():
        raise ValueError("vectors must be a table of finite numbers, one vector to a row.")
    if tolerance is None:
        tolerance = WORD_TOLERANCE if given.dtype == np.float32 else 1e-10
    return given.astype(float)[None], tolerance
