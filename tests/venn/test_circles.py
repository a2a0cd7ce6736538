import itertools
import math

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from matplotlib_venn.layout.venn3 import DefaultLayoutAlgorithm

from wordgeom import venn

PAIRS = list(itertools.combinations(range(3), 2))


def test_distances_agree_with_matplotlib_venn():
    runs = venn.simulate(math.inf, 60, "dependent").dropna()
    assert len(runs) > 50
    for a, b, c, ab, ac, bc, x, _ in runs.to_numpy():
        regions = (a - ab - ac + x, b - ab - bc + x, ab - x, c - ac - bc + x, ac - x, bc - x, x)
        theirs = DefaultLayoutAlgorithm(normalize_to=sum(regions))(regions)
        ours = venn.layout(a, b, c, ab, ac, bc)
        assert ours.radii == pytest.approx(theirs.radii)
        for i, j in PAIRS:
            distance = math.dist(theirs.centers[i].asarray(), theirs.centers[j].asarray())
            assert math.dist(ours.centers[i], ours.centers[j]) == pytest.approx(distance, abs=1e-8)


@given(st.lists(st.sampled_from([0, 0, 1, 3, 20, 10**6]), min_size=8, max_size=8).filter(any))
def test_a_layout_never_bends_an_overlap(counts):
    six = [venn.frequencies(counts)[name] for name in venn.SIX]
    if math.isnan(venn.center_area(*six)):
        reject()
    radii, centers = venn.layout(*six)
    overlaps = [venn.lens_area(*radii[[i, j]], math.dist(centers[i], centers[j])) for i, j in PAIRS]
    assert [*np.pi * radii**2, *overlaps] == pytest.approx(six, rel=1e-8, abs=1e-20)


def test_no_layout_says_which_distance_is_too_long():
    with pytest.raises(ValueError, match="No layout exists.*from A to C would be"):
        venn.layout(0.2, 0.2, 0.2, 0.12, 0.04, 0.12)


def test_lens_area_in_closed_form():
    areas = venn.lens_area(1, [1, 1, 1, 1, 0.5, 0], [0, 1, 2, 3, 0.2, 1])
    assert areas == pytest.approx([np.pi, 2 * np.pi / 3 - 3**0.5 / 2, 0, 0, np.pi / 4, 0])


def test_bad_input():
    with pytest.raises(ValueError, match="not negative"):
        venn.lens_area(1, 1, -1)
    with pytest.raises(ValueError, match="one diagram"):
        venn.layout([0.5, 0.4], 0.5, 0.5, 0.25, 0.25, 0.25)
