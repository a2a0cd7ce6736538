"""Ways to guess the probability that all events happen, from singles and pairs alone."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.venn.center import shared_area
from wordgeom.venn.events import (
    FOR_COUNTS,
    ROUNDING,
    floors_and_ceilings,
    plain,
    singles_and_opposite_pairs,
    tightest,
    valid_probabilities,
)
from wordgeom.venn.roots import newton

PAPER_K = 0.63
METHODS = ("venn", "independence", "markov", "kirkwood", "max_entropy")
ORDERS = ("rarest", "commonest", "given")


def area_to_probability(area: ArrayLike, k: float = PAPER_K) -> Any:
    """The paper's kS + kS²."""
    s = np.asarray(area, dtype=float)
    return plain(k * (s + s * s))


def max_entropy(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Any:
    """P(ABC) in the most even distribution that has these singles and pairs."""
    return plain(_max_entropy(*singles_and_opposite_pairs(a, b, c, ab, ac, bc)))


def independence(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Any:
    """P(A) P(B) P(C), which ignores the pairs."""
    return joint(_table(a, b, c, ab, ac, bc), "independence")


def markov(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Any:
    """P(A) P(B | A) P(C | B), which ignores the pair AC."""
    return joint(_table(a, b, c, ab, ac, bc), "markov")


def kirkwood(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Any:
    """P(AB) P(AC) P(BC) / P(A) P(B) P(C). It can leave the possible range, and even pass 1."""
    return joint(_table(a, b, c, ab, ac, bc), "kirkwood")


def joint(table: ArrayLike, method: str = "max_entropy", order: str = "rarest") -> Any:
    """The probability that n events all happen, by one of `METHODS`.

    `table` is (..., n, n) and symmetric, with pairs off the diagonal and singles on it.
    "venn" and "max_entropy" are steps of the paper's recursion, which takes the events in
    `order`: "rarest" first, "commonest" first, or as "given". A Markov chain runs as given.
    """
    for name, value, choices in (("method", method, METHODS), ("order", order, ORDERS)):
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    table = _checked_table(table)
    singles = table.diagonal(axis1=-2, axis2=-1)
    n = singles.shape[-1]
    if method in ("venn", "max_entropy"):
        if order != "given":
            rank = np.argsort(singles if order == "rarest" else -singles, kind="stable")
            table = np.take_along_axis(table, rank[..., :, None], axis=-2)
            table = np.take_along_axis(table, rank[..., None, :], axis=-1)
        return plain(_recursion(table, _venn if method == "venn" else _max_entropy))

    # The others multiply the singles by the lift P(XY) / P(X) P(Y) of no, some or all pairs.
    i, j = np.triu_indices(n, 1)
    used = j - i <= {"independence": 0, "markov": 1, "kirkwood": n}[method]
    i, j = i[used], j[used]
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        logs = np.log(singles)
        lifts = np.log(table[..., i, j]) - logs[..., i] - logs[..., j]
        estimate = np.exp(logs.sum(axis=-1) + lifts.sum(axis=-1))
    return plain(np.where(singles.all(axis=-1), estimate, 0.0))


def _recursion(table: np.ndarray, step: Callable[..., np.ndarray]) -> np.ndarray:
    """Treat the events taken so far as one event A, and take one more, B: n²/2 steps in all."""
    singles = table.diagonal(axis1=-2, axis2=-1)
    with_a = table[..., 0, :]  # P(A), then P(A and C) for each event C still to come
    for i in range(1, table.shape[-1] - 1):
        a, b, c = with_a[..., :1], singles[..., i : i + 1], singles[..., i + 1 :]
        ab, ac = with_a[..., 1:2], with_a[..., 2:]
        # ab and ac are estimates. If they contradict bc, it moves as little as it can.
        least = np.maximum(ab + ac - a, a + b + c - ab - ac - 1)
        bc = table[..., i, i + 1 :].clip(least, np.minimum(b - ab + ac, c - ac + ab))
        six = np.array(np.broadcast_arrays(a, b, c, bc, ac, ab)).clip(0, 1)
        with_a = np.concatenate([ab, step(six[:3], six[3:])], axis=-1)
    return with_a[..., -1]


def _venn(singles: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """kS + kS², moved into the possible range; maximum entropy where there is no layout."""
    estimate = np.array(area_to_probability(shared_area(singles, pairs)))
    missing = np.isnan(estimate)
    estimate[missing] = _max_entropy(singles[:, missing], pairs[:, missing])
    return estimate.clip(*tightest(*floors_and_ceilings(singles, pairs)))


def _max_entropy(singles: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Entropy is greatest at the x where ∏(x − floors) = ∏(ceilings − x)."""
    floors, ceilings = (x.reshape(4, -1) for x in floors_and_ceilings(singles, pairs))
    low, high = tightest(floors, ceilings)
    free = low < high
    width = (high - low)[free]

    # x lies 1 / (1 + e⁻ᵗ) of the way up its range. In t the slope stays between 1 and 4.
    def imbalance(t: np.ndarray, below: np.ndarray, above: np.ndarray) -> tuple:
        up, down = 1 / (1 + np.exp(-t)), 1 / (1 + np.exp(t))
        rising, falling = below + up, above + down
        slope = up * down * (1 / rising + 1 / falling).sum(axis=0)
        return (np.log(rising) - np.log(falling)).sum(axis=0), slope, 1e-8

    with np.errstate(over="ignore"):
        below, above = (low - floors)[:, free] / width, (ceilings - high)[:, free] / width
    zero = np.zeros_like(width)
    t = newton(imbalance, zero, zero - 700, zero + 700, below, above.clip(max=1e300))
    low[free] += width / (1 + np.exp(-t))
    return np.minimum(low, high).reshape(singles.shape[1:])


def _table(*six: ArrayLike) -> np.ndarray:
    a, b, c, ab, ac, bc = valid_probabilities(*six)
    return np.moveaxis(np.array([[a, ab, ac], [ab, b, bc], [ac, bc, c]]), (0, 1), (-2, -1))


def _checked_table(given: ArrayLike) -> np.ndarray:
    table = np.asarray(given, dtype=float)
    if table.ndim < 2 or table.shape[-1] != table.shape[-2] or table.shape[-1] == 0:
        raise ValueError(f"The table must be (..., n, n) for n ≥ 1 events, not {table.shape}.")
    if not ((table >= 0) & (table <= 1)).all():
        raise ValueError(f"The table must hold probabilities, each between 0 and 1; {FOR_COUNTS}.")
    if not np.allclose(table, table.swapaxes(-1, -2), rtol=ROUNDING, atol=0):
        raise ValueError("The table must be symmetric: P(XY) is P(YX).")
    x = table.diagonal(axis1=-2, axis2=-1)[..., None]
    if (table > x * (1 + ROUNDING)).any() or (x + x.swapaxes(-1, -2) - table > 1 + ROUNDING).any():
        raise ValueError("Each pair must satisfy P(X) + P(Y) − 1 ≤ P(XY) ≤ P(X).")
    return table
