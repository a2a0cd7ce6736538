"""The paper's five steps, with its misprints corrected. They assume a centre of three arcs."""

from typing import Any, NamedTuple

import numpy as np
from numpy import arccos, cos, sin, sqrt

from wordgeom.venn.circles import radii_and_distances
from wordgeom.venn.events import plain


class Steps(NamedTuple):
    """Each step's result, in the paper's letters. Arrays are (3, ...)."""

    radii: np.ndarray  # a, b, c
    distances: np.ndarray  # step 1: r = AB, s = AC, t = BC
    angles: np.ndarray  # step 2: θ₁, θ₂, θ₃, in radians
    segments: np.ndarray  # step 3: S₁, S₂, S₃
    triangle: Any  # step 4
    area: Any  # step 5


@np.errstate(divide="ignore", invalid="ignore")
def five_steps(a: Any, b: Any, c: Any, ab: Any, ac: Any, bc: Any) -> Steps:
    """The paper's route to S, for teaching. Other shapes of centre give a wrong area or NaN."""
    # Step 1. From here on a, b and c are the radii, as in the paper.
    radii, distances = radii_and_distances(a, b, c, ab, ac, bc)
    (a, b, c), (r, s, t) = radii, distances

    # Step 2: the angle that each circle's arc of the centre fills.
    theta1 = angle(a, s, c) + angle(a, r, b) - angle(r, s, t)
    theta2 = angle(b, t, c) + angle(b, r, a) - angle(r, t, s)
    theta3 = angle(c, s, a) + angle(c, t, b) - angle(t, s, r)
    theta = np.array([theta1, theta2, theta3])

    # Step 3: a segment is a slice of a circle, less the triangle under its chord.
    segments = radii**2 * (theta / 2 - sin(theta / 2) * cos(theta / 2))

    # Step 4: the triangle of the three chords.
    triangle = heron(*(2 * radii * sin(theta / 2)))

    # Step 5: the four pieces add up.
    S = segments.sum(axis=0) + triangle
    return Steps(radii, distances, theta, segments, plain(triangle), plain(S))


def angle(x: Any, y: Any, z: Any) -> Any:
    """The angle between the sides x and y of a triangle, by the law of cosines."""
    return arccos((x**2 + y**2 - z**2) / (2 * x * y))


def heron(x: Any, y: Any, z: Any) -> Any:
    """The area of a triangle with these sides."""
    return sqrt((x + y + z) * (x + y - z) * (x + z - y) * (y + z - x)) / 4
