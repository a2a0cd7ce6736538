import numpy as np
import pytest

from wordgeom import venn
from wordgeom.explore.venn import EXAMPLES
from wordgeom.plots import simulation, venn_steps
from wordgeom.plots import venn as draw


def shaded_areas(ax):
    """The area of each polygon, by the shoelace formula."""
    outlines = [patch.get_xy().T for patch in ax.patches if hasattr(patch, "get_xy")]
    return [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in outlines]


@pytest.mark.parametrize("six", EXAMPLES.values())
def test_the_circles_are_to_scale_and_the_shading_is_the_centre(six):
    ax = draw.diagram(six)
    assert ax.get_aspect() == 1
    assert [np.pi * c.radius**2 for c in ax.patches[:6:2]] == pytest.approx(six[:3])
    assert sum(shaded_areas(ax)) == pytest.approx(venn.center_area(*six), rel=1e-3)


def test_the_pieces_drawn_are_those_of_the_five_steps():
    six = 0.4, 0.3, 0.2, 0.12, 0.08, 0.06
    steps = venn.five_steps(*six)
    pieces = shaded_areas(venn_steps.segments(six))
    assert pieces == pytest.approx([steps.triangle, *steps.segments], rel=1e-3)
    with pytest.raises(ValueError, match="three arcs"):
        venn_steps.angles(EXAMPLES["a lens"])


def test_a_band_is_sorted_and_counts_the_copies_with_no_layout():
    runs = venn.simulate(100, 300, "dependent")
    (ax,) = simulation.bands({"dependent": runs}, "title").axes
    assert ax.lines[-1].get_ydata().tolist() == sorted(runs["abc"])
    assert f"\n{runs['area'].isna().sum()} of 300" in ax.get_title(loc="left")
