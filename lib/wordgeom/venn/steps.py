"""The paper's five steps, with its misprints corrected. They assume a centre of three arcs."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.venn.circles import place
from wordgeom.venn.events import LAST, NEXT, checked, plain


class Steps(NamedTuple):
    """Each step's result, in the paper's letters. Arrays are (3, ...)."""

    radii: np.ndarray  # a, b, c
    distances: np.ndarray  # step 1: r = AB, s = AC, t = BC
    angles: np.ndarray  # step 2: θ₁, θ₂, θ₃, in radians
    segments: np.ndarray  # step 3: S₁, S₂, S₃
    triangle: Any  # step 4
    area: Any  # step 5


def five_steps(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, ab: ArrayLike, ac: ArrayLike, bc: ArrayLike
) -> Steps:
    """The paper's route to S, for teaching. Other shapes of centre give a wrong area or NaN."""
    singles, pairs = checked(a, b, c, ab, ac, bc)
    radii, sides, _ = place(singles.reshape(3, -1), pairs.reshape(3, -1))
    radii, sides = radii.reshape(singles.shape), sides.reshape(singles.shape)
    with np.errstate(divide="ignore", invalid="ignore"):
        angles = (
            _angle(radii, sides[NEXT], radii[LAST])
            + _angle(radii, sides[LAST], radii[NEXT])
            - _angle(sides[NEXT], sides[LAST], sides)
        )
        segments = radii**2 * (angles - np.sin(angles)) / 2
        x, y, z = 2 * radii * np.sin(angles / 2)
        triangle = np.sqrt((x + y + z) * (x + y - z) * (x + z - y) * (y + z - x)) / 4
    area = segments.sum(axis=0) + triangle
    return Steps(radii, sides[::-1], angles, segments, plain(triangle), plain(area))


def _angle(x: np.ndarray, y: np.ndarray, opposite: np.ndarray) -> np.ndarray:
    return np.arccos((x**2 + y**2 - opposite**2) / (2 * x * y))
