"""The area S that three circles share, whatever its shape."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.venn.circles import place, triangle
from wordgeom.venn.events import LAST, NEXT, floors_and_ceilings, plain, singles_and_opposite_pairs

BLOCK = 4096  # diagrams at a time, so that the working arrays stay in the processor's cache


def center_area(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Any:
    """The area inside all three circles, to 1e-9 of the smallest. NaN where no layout exists."""
    return plain(shared_area(*singles_and_opposite_pairs(a, b, c, ab, ac, bc)))


def center_shape(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Any:
    """One of "three arcs", "four arcs", "lens", "whole circle", "empty" and "no layout"."""
    singles, pairs = singles_and_opposite_pairs(a, b, c, ab, ac, bc)
    area = shared_area(singles, pairs)
    rounding = 1e-10 * singles.min(axis=0)
    shapes = {
        "no layout": np.isnan(area),
        "empty": area == 0,
        "whole circle": area >= singles.min(axis=0) - rounding,
        "lens": area >= pairs.min(axis=0) - rounding,
        # Two circles cover the third, so no part of it is left to that event alone.
        "four arcs": area <= floors_and_ceilings(singles, pairs)[0][:3].max(axis=0) + rounding,
    }
    return plain(np.select(list(shapes.values()), list(shapes), "three arcs"))


def shared_area(singles: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """`center_area` for probabilities (3, ...) that are known to be possible."""
    shape = singles.shape[1:]
    singles, pairs = singles.reshape(3, -1), pairs.reshape(3, -1)
    area = np.empty(singles.shape[1])
    for start in range(0, len(area), BLOCK):
        block = slice(start, start + BLOCK)
        area[block] = _block_area(singles[:, block], pairs[:, block])
    return area.reshape(shape)


def _block_area(singles: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    # The smallest circle goes first and holds the origin, or rounding would swamp its area.
    order = (singles.argmin(axis=0) + np.arange(3)[:, None]) % 3, np.arange(singles.shape[1])
    singles, pairs = singles[order], pairs[order]
    radii, sides, exists = place(singles, pairs)

    # Half the angle of each circle's rim that lies within the next circle, and within the last.
    in_next, next_in_this, _ = triangle(radii[NEXT], radii, sides[LAST])
    in_last = next_in_this[LAST]
    at_0, at_1, _ = triangle(*sides)
    area = (
        _swept(radii[0], 0.0, in_next[0], in_last[0], at_0)
        + _swept(radii[1], sides[2], in_last[1], in_next[1], at_1)
        + _swept(radii[2], sides[1], in_next[2], in_last[2], np.pi - at_0 - at_1)
    )
    # No region has a negative area. For nested or disjoint circles that alone settles S.
    floors, _ = floors_and_ceilings(singles, pairs)
    return np.where(exists, area.clip(floors.max(axis=0), pairs.min(axis=0)), np.nan)


def _swept(radius: Any, offset: Any, first: Any, second: Any, between: Any) -> np.ndarray:
    """One circle's share of ½∮(x dy − y dx) round the centre, which by Green's theorem is S.

    Angles start from the direction of the origin, `offset` away. The rim lies in one other
    circle within ±`first`, and in the other within `between` ± `second`. Those ranges can meet
    at both ends, which gives two arcs.
    """
    middle = np.array([between, between - 2 * np.pi])
    start, end = np.maximum(-first, middle - second), np.minimum(first, middle + second)
    half = np.maximum(end - start, 0) / 2
    return radius * (radius * half - offset * np.sin(half) * np.cos(start + half)).sum(axis=0)
