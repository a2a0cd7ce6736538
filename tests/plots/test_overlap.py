import itertools
import math

import pytest

from wordgeom import venn


def found(sets, pairs, total):
    names = ["tea", "$x^{", "milk", "jam"][: len(sets)]
    both = dict(zip(itertools.combinations(names, 2), pairs, strict=True))
    return venn.overlap(dict(zip(names, sets, strict=True)), both, total)


def words(figure):
    return [text.get_text() for ax in figure.axes for text in ax.texts]


def test_the_circles_are_to_scale_and_the_regions_add_up():
    figure = found((1200, 800, 450), (300, 150, 120), 5000).diagram()
    circles = figure.axes[0].patches
    assert [5000 * math.pi * c.radius**2 for c in circles] == pytest.approx([1200, 800, 450])
    pairs = itertools.combinations(circles, 2)
    lenses = [venn.lens_area(c.radius, d.radius, math.dist(c.center, d.center)) for c, d in pairs]
    assert lenses == pytest.approx([0.06, 0.03, 0.024])
    assert words(figure)[:3] == ["tea\n1,200", "$x^{\n800", "milk\n450"]
    assert words(figure)[3:10] == ["235", "435", "65", "805", "95", "245", "55"]


@pytest.mark.parametrize(
    ("sets", "pairs", "said"),
    [
        ((900, 100, 50), (100, 50, 20), "impossible"),
        ((200, 200, 200), (120, 40, 120), "No three circles"),
        ((0, 0, 0), (0, 0, 0), "maximum entropy: 0"),
        ((500, 400, 300, 200), (200, 150, 100, 120, 80, 60), "maximum entropy: 12"),
    ],
)
def test_a_notebook_shows_every_kind(sets, pairs, said):
    result = found(sets, pairs, 1000)
    assert said in " ".join(words(result.diagram()))
    data, _ = result._repr_mimebundle_()
    assert data["image/png"] and data["text/plain"] == repr(result)
