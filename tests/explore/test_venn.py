import pytest

from wordgeom import venn
from wordgeom.explore.venn import EXAMPLES, VennExplorer


@pytest.fixture
def explorer():
    return VennExplorer()


@pytest.mark.parametrize("name", venn.SIX)
def test_each_slider_moves_the_picture_and_the_numbers(explorer, name):
    before, start = explorer.picture.value, explorer.sliders[name].value
    explorer.sliders[name].value += 0.01
    assert explorer.picture.value != before
    six = [slider.value for slider in explorer.sliders.values()]
    assert f"{venn.area_to_probability(venn.center_area(*six)):.3g}" in explorer.report.value
    explorer.sliders[name].value = start
    assert explorer.picture.value == before  # nothing is left over from the frame between


def test_the_examples_show_every_shape(explorer):
    pictures = set()
    for name in reversed(EXAMPLES):
        explorer.example.value = name
        assert explorer.message.value == ""
        assert tuple(slider.value for slider in explorer.sliders.values()) == EXAMPLES[name]
        pictures.add(bytes(explorer.picture.value))
    assert len(pictures) == len(EXAMPLES)
    shapes = {venn.center_shape(*six) for six in EXAMPLES.values()}
    assert shapes == {"three arcs", "four arcs", "lens", "whole circle", "empty"}


@pytest.mark.parametrize(
    ("bc", "words"),
    [(0.5, "a pair is likelier than one of its events"), (0.15, "must overlap more")],
)
def test_an_impossible_setting_is_explained_and_keeps_the_picture(explorer, bc, words):
    first, before = explorer.example.value, explorer.picture.value
    explorer.sliders["ab"].value = 0.2
    good = explorer.picture.value
    explorer.sliders["bc"].value = bc
    assert words in explorer.message.value
    assert explorer.picture.value == good
    explorer.example.value = first
    assert (explorer.message.value, explorer.picture.value) == ("", before)


@pytest.mark.parametrize(
    ("six", "message"),
    [((0.2, 0.2, 0.2, 0.12, 0.04, 0.12), "No layout"), ((0,) * 6, ""), ((1,) * 6, "")],
)
def test_extreme_settings(explorer, six, message):
    with explorer.held():
        for slider, value in zip(explorer.sliders.values(), six, strict=True):
            slider.value = value
    explorer.refresh()
    assert message in explorer.message.value
    assert bool(message) == bool(explorer.message.value)


def test_an_estimate_outside_the_range_is_called_impossible(explorer):
    assert "impossible" not in explorer.report.value
    explorer.example.value = "one inside another"
    assert "impossible" in explorer.report.value


def test_two_explorers_are_independent(explorer):
    other, before = VennExplorer(), explorer.picture.value
    other.example.value = "a lens"
    explorer.refresh()
    assert explorer.picture.value == before != other.picture.value
