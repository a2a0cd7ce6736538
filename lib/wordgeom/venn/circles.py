"""Circles with given areas, placed so that each pair has a given overlap."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.venn.events import LAST, NEXT, plain, singles_and_opposite_pairs
from wordgeom.venn.roots import newton

EPS = np.finfo(float).eps


class Layout(NamedTuple):
    """One diagram, with A at the origin, B to its right and C above them."""

    radii: np.ndarray  # (3,)
    centers: np.ndarray  # (3, 2)


def layout(a: float, b: float, c: float, ab: float, ac: float, bc: float) -> Layout:
    """Where the three circles go. Raises a ValueError if no circles have these overlaps."""
    singles, pairs = singles_and_opposite_pairs(a, b, c, ab, ac, bc)
    if singles.ndim > 1:
        raise ValueError("A layout is of one diagram: give six numbers, not arrays.")
    radii, sides, exists = (x[..., 0] for x in place(singles[:, None], pairs[:, None]))
    if not exists:
        names = ["B to C", "A to C", "A to B"]
        short, middle, long = np.argsort(sides)
        raise ValueError(
            f"No layout exists: no three circles have these overlaps. The distance from "
            f"{names[long]} would be {sides[long]:.3g}, more than {names[middle]} "
            f"({sides[middle]:.3g}) and {names[short]} ({sides[short]:.3g}) together."
        )
    _, s, r = sides
    angle = triangle(*sides)[0]
    return Layout(radii, np.array([[0, 0], [r, 0], [s * np.cos(angle), s * np.sin(angle)]]))


def radii_and_distances(*six: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The three radii, and the distances AB, AC and BC that give the overlaps. Each is (3, ...)."""
    singles, pairs = singles_and_opposite_pairs(*six)
    radii, sides, _ = place(singles.reshape(3, -1), pairs.reshape(3, -1))
    return radii.reshape(singles.shape), sides[::-1].reshape(singles.shape)


def place(singles: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Radii (3, n), the distance opposite each centre (3, n), and whether they fit (n,)."""
    radii = np.sqrt(singles / np.pi)
    small, big = np.minimum(radii[NEXT], radii[LAST]), np.maximum(radii[NEXT], radii[LAST])
    nested = pairs >= np.minimum(singles[NEXT], singles[LAST]) * (1 - 4 * EPS)
    apart = pairs == 0
    crossing = ~(nested | apart)
    sides = np.where(apart, big + small, big - small)
    unit = small[crossing]
    sides[crossing] = unit * _distance(big[crossing] / unit, pairs[crossing] / unit**2)

    # Nested circles may come closer and disjoint ones may part, with no change of overlap.
    sides = np.where(nested, np.minimum(sides, sides[NEXT] + sides[LAST]), sides)
    for i in range(3):
        needed = np.abs(sides[NEXT[i]] - sides[LAST[i]])
        sides[i] = np.where(apart[i], np.maximum(sides[i], needed), sides[i])
    # A circle can stick out by 1e-10 of its radius before its overlap changes as a float.
    rounding = (16 * EPS * big + 1e-10 * np.where(nested, small, radii.min(axis=0))).max(axis=0)
    return radii, sides, 2 * sides.max(axis=0) <= sides.sum(axis=0) + rounding


def lens_area(radius: ArrayLike, other_radius: ArrayLike, distance: ArrayLike) -> Any:
    """The area shared by two circles whose centres are `distance` apart."""
    r, q, d = (np.asarray(x, dtype=float) for x in (radius, other_radius, distance))
    if not all((np.isfinite(x) & (x >= 0)).all() for x in (r, q, d)):
        raise ValueError("Radii and distances must be finite numbers, and not negative.")
    whole = np.pi * np.minimum(r, q) ** 2
    return plain(np.where(d <= np.abs(r - q), whole, _lens(r, q, d)[0]))


def triangle(x: Any, y: Any, z: Any) -> tuple[Any, Any, Any]:
    """The angles opposite sides x and y, and the area. Sides that cannot meet lie flat.

    These are the half-angle formulas, with Kahan's order of subtraction. The arccos of the
    law of cosines loses half its digits in a thin triangle.
    """
    u, v, w = (
        np.sqrt(np.maximum(np.minimum(p, q) - (side - np.maximum(p, q)), 0))
        for side, p, q in ((x, y, z), (y, x, z), (z, x, y))
    )
    s = np.sqrt(x + y + z)
    vw, su = v * w, s * u
    return 2 * np.arctan2(vw, su), 2 * np.arctan2(u * w, s * v), vw * su / 4


def _lens(r: Any, q: Any, d: Any) -> tuple[Any, Any]:
    """The lens is two sectors less a kite. Returns its area and the kite's."""
    at_r, at_q, half_kite = triangle(q, r, d)
    kite = 2 * half_kite
    return r * r * at_r + q * q * at_q - kite, kite


def _distance(big: np.ndarray, overlap: np.ndarray) -> np.ndarray:
    """How far apart circles of radius 1 and `big` ≥ 1 stand when they share `overlap`."""
    near, far = big - 1, big + 1
    # Close to touching, outside or inside, the lens or the crescent is nearly a parabola's.
    crescent = np.pi - overlap
    from_far = np.cbrt(9 / 32 * overlap**2 * far / big)
    from_near = np.hypot(np.cbrt(9 / 32 * crescent**2 * near / big), crescent / 2.2)
    guess = np.where(overlap < crescent, far - from_far, near + from_near)

    def shortfall(d: np.ndarray, big: np.ndarray, overlap: np.ndarray) -> tuple:
        lens, kite = _lens(1.0, big, d)
        chord = 2 * kite / d  # the lens shrinks at this rate as the circles part
        # Each step squares the error, so after a step of 1e-8 only rounding is left.
        return overlap - lens, chord, 1e-8 * (1 - np.abs(d - big)) + 4 * EPS * big

    return newton(shortfall, guess, near, far, big, overlap)
