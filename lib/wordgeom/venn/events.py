"""What the laws of probability allow three events to do."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

SIX = ["a", "b", "c", "ab", "ac", "bc"]  # a list, so that runs[SIX] picks the columns
OUTCOMES = np.array(list(itertools.product((0, 1), repeat=3)))  # (8, 3): did A, B, C happen?
NEXT, LAST = [1, 2, 0], [2, 0, 1]  # the other two events, for each of the three
ROUNDING = 1e-12  # an inequality may fail by this share of its right-hand side
FOR_COUNTS = "for counts, use venn.overlap(sets, pairs, total)"


def frequencies(counts: ArrayLike) -> dict[str, Any]:
    """a, b, c, ab, ac, bc and abc, from counts or probabilities (..., 8) of the `OUTCOMES`."""
    counts = np.asarray(counts)
    if counts.shape[-1:] != (8,) or not (counts >= 0).all() or not counts.any(axis=-1).all():
        raise ValueError("Give a count for each of the eight outcomes: none negative, not all 0.")
    total = counts.sum(axis=-1)
    shares = {}
    for name in [*SIX, "abc"]:
        happened = OUTCOMES[:, ["abc".index(event) for event in name]].all(axis=1)
        shares[name] = plain(counts[..., happened].sum(axis=-1) / total)
    return shares


def bounds(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> tuple[Any, Any]:
    """The lowest and the highest P(ABC) that events with these probabilities can have."""
    singles, pairs = singles_and_opposite_pairs(a, b, c, ab, ac, bc)
    lowest, highest = tightest(*floors_and_ceilings(singles, pairs))
    return plain(lowest), plain(highest)


def tightest(floors: np.ndarray, ceilings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The highest floor and the lowest ceiling, which rounding is not allowed to cross."""
    highest = np.maximum(ceilings.min(axis=0), 0)
    return np.minimum(floors.max(axis=0), highest), highest


def floors_and_ceilings(singles: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Four floors and four ceilings (4, ...) for x = P(ABC). The pairs are (bc, ac, ab).

    The eight outcomes have the probabilities x − floor and ceiling − x, and none is negative.
    """
    one, other = pairs[NEXT], pairs[LAST]
    # In these orders the subtractions are exact when one event lies inside another, or is sure.
    floors = np.minimum(one, other) - (singles - np.maximum(one, other))
    nones = (1 - singles) - (singles[NEXT] - other) - (singles[LAST] - one) + pairs
    none = np.take_along_axis(nones, singles.argmax(axis=0, keepdims=True), axis=0)
    return np.concatenate([floors, np.zeros_like(none)]), np.concatenate([pairs, none])


def singles_and_opposite_pairs(*six: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """(a, b, c) and (bc, ac, ab), each (3, ...): every pair stands opposite the event it omits."""
    given = valid_probabilities(*six)
    return given[:3], given[:2:-1]


def valid_probabilities(*six: ArrayLike) -> np.ndarray:
    """The six as one array (6, ...), or a ValueError that names the inequality that they break."""
    try:
        given = np.array(np.broadcast_arrays(*(np.asarray(p, dtype=float) for p in six)))
    except (TypeError, ValueError) as error:
        raise ValueError(f"Give six numbers, or arrays of matching shapes: {error}") from None
    for name, p in zip(SIX, given, strict=True):
        holds = (p >= -1e-15) & (p <= 1 + ROUNDING)
        why = "one is not between 0 and 1" + f" ({FOR_COUNTS})" * bool((p > 1 + ROUNDING).any())
        _require(holds, why, f"0 ≤ P({name.upper()}) ≤ 1", 0, p, 1)
    a, b, c, ab, ac, bc = given = given.clip(0, 1)
    part, room = "a pair is likelier than one of its events", "they cover more than everything"
    crowd = "two of them fill so much of the third that they must overlap more"
    for why, rule, left, right in (
        (part, "P(AB) ≤ P(A)", ab, a),
        (part, "P(AB) ≤ P(B)", ab, b),
        (part, "P(AC) ≤ P(A)", ac, a),
        (part, "P(AC) ≤ P(C)", ac, c),
        (part, "P(BC) ≤ P(B)", bc, b),
        (part, "P(BC) ≤ P(C)", bc, c),
        (room, "P(A) + P(B) − P(AB) ≤ 1", a + b - ab, 1),
        (room, "P(A) + P(C) − P(AC) ≤ 1", a + c - ac, 1),
        (room, "P(B) + P(C) − P(BC) ≤ 1", b + c - bc, 1),
        (crowd, "P(AB) + P(AC) − P(BC) ≤ P(A)", ab + ac - bc, a),
        (crowd, "P(AB) + P(BC) − P(AC) ≤ P(B)", ab + bc - ac, b),
        (crowd, "P(AC) + P(BC) − P(AB) ≤ P(C)", ac + bc - ab, c),
        (room, "P(A) + P(B) + P(C) − P(AB) − P(AC) − P(BC) ≤ 1", a + b + c - ab - ac - bc, 1),
    ):
        _require(left <= right * (1 + ROUNDING), why, rule, left, right)
    return given


def plain(values: np.ndarray) -> Any:
    """A Python value for one diagram, an array for several."""
    return values.item() if np.ndim(values) == 0 else values


def _require(holds: np.ndarray, why: str, rule: str, *sides: ArrayLike) -> None:
    if holds.all():
        return
    at = tuple(np.argwhere(~holds)[0])
    where = f" at index {', '.join(map(str, at))}" if at else ""
    numbers = " ≤ ".join(f"{np.broadcast_to(side, holds.shape)[at]:.13g}" for side in sides)
    raise ValueError(
        f"No three events have these probabilities{where}: {why}. They must satisfy {rule}, "
        f"which here reads {numbers}."
    )
