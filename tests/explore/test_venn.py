import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom import venn
from wordgeom.explore import VennExplorer
from wordgeom.explore.session import Session
from wordgeom.explore.venn import EXAMPLES, Venn
from wordgeom.plots.panels import venn as draw


def six(explorer):
    return [box.value for box in explorer.sliders.values()]


def test_rare_words_are_taken_as_typed():
    explorer = VennExplorer()
    for box, p in zip(explorer.sliders.values(), [0.004] * 3 + [0.001] * 3, strict=True):
        box.value = p
    assert "S = <b>0.000388</b>" in explorer.report.value
    assert "S = <b>3.88e−13</b>" in VennExplorer([4e-12] * 3 + [1e-12] * 3).report.value


def test_the_examples_show_every_shape():
    explorer = VennExplorer()
    for name in reversed(EXAMPLES):
        explorer.example.value = name
        assert (explorer.message.value, tuple(six(explorer))) == ("", EXAMPLES[name])
        assert f"S = <b>{venn.center_area(*six(explorer)):.3g}<" in explorer.report.value
    shapes = {venn.center_shape(*example) for example in EXAMPLES.values()}
    assert shapes == {"three arcs", "four arcs", "lens", "whole circle", "empty"}
    assert "impossible" in VennExplorer(EXAMPLES["one inside another"]).report.value
    assert "impossible" not in explorer.report.value


def test_dragging_a_circle_gives_the_overlaps_of_where_it_lands(reader):
    explorer, start = VennExplorer(), EXAMPLES["three related words"]
    radii, centers = venn.layout(*start)
    reader(explorer).drag("move 1", centers[1], centers[1] + (0.1, 0))
    lens = venn.lens_area(radii[0], radii[1], centers[1, 0] + 0.1)
    assert six(explorer)[:5] == pytest.approx([*start[:3], lens, start[4]], rel=5e-3)
    assert explorer.example.value == ""
    top = centers[2] + (0, radii[2])
    reader(explorer).drag("resize 2", top, top - (0, radii[2] / 2))
    assert six(explorer)[2] == pytest.approx(start[2] / 4, rel=5e-3)


def test_the_hint_shows_what_it_promises(reader):
    explorer = VennExplorer()
    radii, centers = venn.layout(*six(explorer))
    reader(explorer).drag("resize 2", centers[2] + (0, radii[2]), centers[2] + (0, 0.08))
    reader(explorer).drag("move 2", centers[2], (0.2, 0))
    assert "whole circle" in explorer.report.value and "impossible" in explorer.report.value


def test_a_circle_stops_growing_where_the_events_would_cover_more_than_everything(reader):
    explorer = VennExplorer()
    for _ in range(60):
        reader(explorer).press("resize 0", "ArrowUp")
    assert 0.8 < six(explorer)[0] <= 1 and not explorer.picture.stale
    assert "as far as it goes" in explorer.message.value


PLACES = st.tuples(st.floats(-50, 450), st.floats(-50, 350))
TARGETS = st.sampled_from([f"{action} {i}" for action in ("move", "resize") for i in range(3)])


@given(st.sampled_from(list(EXAMPLES)), st.lists(st.tuples(TARGETS, PLACES, PLACES), max_size=4))
def test_no_drag_leads_to_six_numbers_without_a_diagram(example, drags):
    session = Session(Venn(EXAMPLES[example]))
    for target, start, end in drags:
        state = session.send({"type": "release", "target": target, "from": start, "at": end})
        assert not state["stale"]
        assert np.isfinite(venn.center_area(*(state["values"][name] for name in venn.SIX)))


@pytest.mark.parametrize(("bc", "words"), [(0.5, "a pair is likelier"), (np.nan, "a number")])
def test_an_impossible_setting_dims_the_picture_and_clears_the_report(bc, words):
    explorer = VennExplorer()
    before = explorer.picture.value, explorer.report.value
    explorer.sliders["bc"].value = bc
    assert words in explorer.message.value and "wg-blamed" in explorer.bc._dom_classes
    assert (explorer.picture.stale, explorer.report.value) == (True, "")
    explorer.sliders["bc"].value = 0.05
    assert (explorer.picture.value, explorer.report.value) == before
    assert (explorer.picture.stale, explorer.message.value) == (False, "")


@pytest.mark.parametrize("p", [0, 1])
def test_events_that_never_or_always_happen(p):
    assert f"S = <b>{p}</b>" in VennExplorer([p] * 6).report.value


@pytest.mark.parametrize(
    ("given", "words"),
    [((0.2, 0.2, 0.2, 0.12, 0.04, 0.12), "No layout"), ((0.1, 0.2), "six"), (0.3, "six")],
)
def test_six_that_have_no_diagram_are_refused(given, words):
    with pytest.raises(ValueError, match=words):
        VennExplorer(given)


def test_a_small_circles_handle_leaves_its_disc_free():
    layout = venn.layout(0.4, 0.4, 0.002, 0.2, 0.001, 0.001)
    panel = draw.to_scale(layout, "ABC", draw.window(layout))
    draw.grips(panel, layout)
    *_, (x, y, reach) = re.findall(
        r'cx="(.*?)" cy="(.*?)" r="(18)\.0"', panel.svg().replace("<", "\n")
    )
    assert math.dist(panel.pixels(layout.centers[2]), (float(x), float(y))) > float(reach) + 10
