import math

import pytest

from wordgeom import venn


def test_steps_give_the_area_when_the_centre_has_three_arcs():
    runs = venn.simulate(math.inf, 2000, "independent")
    runs = runs[venn.center_shape(*runs[venn.SIX].to_numpy().T) == "three arcs"]
    assert len(runs) > 1000
    assert venn.five_steps(*runs[venn.SIX].to_numpy().T).area == pytest.approx(runs["area"])


def test_distances_are_in_the_papers_order():
    steps = venn.five_steps(0.4, 0.3, 0.2, 0.12, 0.08, 0.06)
    overlaps = venn.lens_area(steps.radii[[0, 0, 1]], steps.radii[[1, 2, 2]], steps.distances)
    assert overlaps == pytest.approx([0.12, 0.08, 0.06])


def test_steps_go_wrong_on_a_lens_and_fail_with_no_layout():
    assert venn.five_steps(0.9, 0.2, 0.2, 0.19, 0.19, 0.02).area > 5 * 0.02
    assert math.isnan(venn.five_steps(0.2, 0.2, 0.2, 0.12, 0.04, 0.12).area)
