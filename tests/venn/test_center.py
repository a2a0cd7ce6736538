import itertools
import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad

from wordgeom import venn

KNOWN = [
    ((0.5, 0.5, 0.5, 0.25, 0.25, 0.25), 0.169986779857, "three arcs"),
    ((0.4, 0.3, 0.2, 0.12, 0.08, 0.06), 0.036858096338, "three arcs"),
    ((0.35, 0.25, 0.15, 0.11, 0.06, 0.05), 0.031051667539, "three arcs"),
    ((0.9, 0.2, 0.2, 0.19, 0.19, 0.02), 0.02, "lens"),
    ((0.5, 0.5, 0.1, 0.15, 0.07, 0.07), None, "three arcs"),
    ((0.5, 0.1, 0.01, 0.1, 0.01, 0.01), 0.01, "whole circle"),
    ((0.3, 0.3, 0.3, 0.3, 0.3, 0.3), 0.3, "whole circle"),
    ((0.3, 0.1 + 0.2, 0.2, 0.3, 0.07, 0.07), 0.07, "lens"),
    ((0.2, 0.2, 0.2, 0.001, 0.001, 0.001), 0, "empty"),
    ((0.2, 0.2, 0.2, 0, 0, 0), 0, "empty"),
    ((0.2, 0.2, 0.2, 0, 0.03, 0.03), 0, "empty"),
    ((0.5, 0.2, 0, 0.1, 0, 0), 0, "empty"),
    ((0, 0, 0, 0, 0, 0), 0, "empty"),
    ((1, 1, 1, 1, 1, 1), 1, "whole circle"),
    ((0.5, 0.5, 1e-9, 0.25, 1e-9, 1e-9), 1e-9, "whole circle"),
]


def exact_lens(r, q, d):
    if d >= r + q or d <= abs(r - q):
        return mp.pi * min(r, q) ** 2 * (d < r + q)
    return (
        r * r * mp.acos((d * d + r * r - q * q) / (2 * d * r))
        + q * q * mp.acos((d * d + q * q - r * r) / (2 * d * q))
        - mp.sqrt((r + q + d) * (r + q - d) * (d + r - q) * (d + q - r)) / 2
    )


def exact_area(circles):
    """Slice the plane wherever a boundary may change, and integrate each slice in closed form."""
    cuts = [x + side * r for x, _, r in circles for side in (-1, 1)]
    for (x, y, r), (u, v, q) in itertools.combinations(circles, 2):
        d = mp.hypot(u - x, v - y)
        if abs(r - q) < d < r + q:
            turn = mp.acos((d * d + r * r - q * q) / (2 * d * r))
            cuts += [x + r * mp.cos(mp.atan2(v - y, u - x) + side * turn) for side in (-1, 1)]

    def under(circle, side, t):
        x, y, r = circle
        angle = mp.asin(min(1, max(-1, (t - x) / r)))
        return y * t + side * r * r * (angle + mp.sin(2 * angle) / 2) / 2

    area = 0
    for left, right in itertools.pairwise(sorted(cuts)):
        if all(abs((left + right) / 2 - x) < r for x, _, r in circles):
            top = min(under(c, 1, right) - under(c, 1, left) for c in circles)
            bottom = max(under(c, -1, right) - under(c, -1, left) for c in circles)
            area += max(top - bottom, 0)
    return area


def planted(circles):
    """The six probabilities of circles (x, y, radius), and their shared area, to 60 digits."""
    with mp.workdps(60):
        circles = [tuple(map(mp.mpf, circle)) for circle in circles]
        six = [mp.pi * r * r for _, _, r in circles] + [
            exact_lens(r, q, mp.hypot(u - x, v - y))
            for (x, y, r), (u, v, q) in itertools.combinations(circles, 2)
        ]
        return [float(p) for p in six], float(exact_area(circles))


@pytest.mark.parametrize(("six", "area", "shape"), KNOWN)
def test_known_centres(six, area, shape):
    assert venn.center_shape(*six) == shape
    if area is not None:
        assert venn.center_area(*six) == pytest.approx(area, rel=1e-10, abs=0)


@pytest.mark.parametrize("least", [0.03, 1e-5, 1e-9])
def test_planted_circles_of_every_shape(least):
    rng = np.random.default_rng(0)
    shapes = set()
    for _ in range(300):
        radii = np.sqrt(rng.choice([least, 0.15], 3) * rng.uniform(1, 2, 3) / np.pi)
        # Each rim passes close to the origin, so that even a tiny circle meets the others.
        reach = radii + radii.min() * rng.uniform(-1.5, 0.8, 3)
        turn = rng.uniform(0, 2 * np.pi, 3)
        six, area = planted(zip(reach * np.cos(turn), reach * np.sin(turn), radii, strict=True))
        assert abs(venn.center_area(*six) - area) < 1e-9 * min(six[:3]), six
        shapes.add(venn.center_shape(*six))
    assert shapes == {"three arcs", "four arcs", "lens", "whole circle", "empty"}


@given(
    st.lists(
        st.tuples(st.integers(-3, 3), st.sampled_from([0, 0, 0, 3, 4]), st.integers(1, 5)),
        min_size=3,
        max_size=3,
    ),
    st.sampled_from([1 / 32, 1 / 2**16]),
)
def test_circles_on_a_grid_which_touch_coincide_and_line_up(circles, scale):
    six, area = planted(np.array(circles) * scale)
    assert abs(venn.center_area(*six) - area) < 1e-9 * min(six[:3])


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9, 1e-12, 1e-15])
def test_circles_that_nearly_coincide_or_nearly_touch(gap):
    for second in [(gap, 0, 0.2), (gap, gap, 0.2 + gap), (0.1 + gap, 0, 0.1), (0.3 - gap, 0, 0.1)]:
        for third in [(0.2, 0.05, 0.1), (0.2, 0, 0.05), (0, -gap, 0.2), (0.2, 0, 2e-5)]:
            six, area = planted([(0, 0, 0.2), second, third])
            # Rounding a large overlap to a float already moves a tiny centre this much.
            assert abs(venn.center_area(*six) - area) < 1e-9 * min(six[:3]) + 1e-16, six


def test_agrees_with_quadrature_over_the_layout():
    runs = venn.simulate(math.inf, 25, "dependent").dropna()
    for *six, _, area in runs.to_numpy():
        radii, centers = venn.layout(*six)
        x, y = centers.T

        def height(t, radii=radii, x=x, y=y):
            half = np.sqrt(np.maximum(radii**2 - (t - x) ** 2, 0))
            return max((y + half).min() - (y - half).max(), 0)

        cuts = np.linspace((x - radii).max(), (x + radii).min(), 20)
        slices = (quad(height, *ends, epsabs=1e-10)[0] for ends in itertools.pairwise(cuts))
        assert sum(slices) == pytest.approx(area, abs=1e-7)


@given(st.lists(st.sampled_from([0, 0, 1, 2, 7, 10**3, 10**9]), min_size=8, max_size=8).filter(any))
def test_any_events_give_the_same_area_under_any_names(counts):
    cube = np.reshape(counts, (2, 2, 2))
    shares = venn.frequencies([cube.transpose(p).ravel() for p in itertools.permutations(range(3))])
    six = np.array([shares[name] for name in venn.SIX])
    areas = venn.center_area(*six)
    np.testing.assert_allclose(areas, areas[0], rtol=0, atol=1e-9 * six[:3].min())
    assert np.isnan(areas[0]) or 0 <= areas[0] <= six[3:].min()


@pytest.mark.parametrize(
    "six",
    [
        (0.2, 0.2, 0.2, 0.12, 0.04, 0.12),
        (0.5, 0.1, 0.1, 0.1, 0.02, 0.02),  # B is inside A, yet holds all that A shares with C
        (0.2, 0.2, 0.4, 0, 0.2, 0.2),  # two disjoint circles cannot fill a third
    ],
)
def test_no_layout_is_nan(six):
    assert math.isnan(venn.center_area(*six))
    assert venn.center_shape(*six) == "no layout"


def test_arrays_broadcast_and_match_single_calls_exactly():
    ab = np.linspace(0.1, 0.4, 5000).reshape(2, -1)
    areas = venn.center_area(0.5, 0.5, [[0.5], [0.45]], ab, 0.25, 0.25)
    assert areas.shape == ab.shape
    assert areas[1, -1] == venn.center_area(0.5, 0.5, 0.45, ab[1, -1], 0.25, 0.25)
    assert venn.center_area(*[[]] * 6).shape == (0,)
