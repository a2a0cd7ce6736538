import gc
import io
from html import escape

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image

import wordgeom as wg
from wordgeom import explore
from wordgeom.plots.picture import FRAMES_MIME

ODD = [
    "",
    " \n\t",
    "<b>oil</b> $x^{",
    "Привет 世界 🙂",
    "oil\x00\r\nrose",
    "oil " * 400,
    "x" * 1900,
    "oil " * 9000,
]


def picture(explorer):
    return bytes(explorer.picture.value)


def change(explorer, control, value):
    """Set a control, and insist on a new picture of the same size."""
    before = picture(explorer)
    control.value = value
    assert explorer.message.value == ""
    assert picture(explorer) != before
    assert Image.open(io.BytesIO(before)).size == Image.open(io.BytesIO(picture(explorer))).size


@pytest.fixture
def projection(space):
    return explore.ProjectionExplorer(space)


def test_typing_shows_the_librarys_numbers(projection, space):
    change(projection, projection.text, "Oil prices fell in Zindle.")
    change(projection, projection.hypothesis, "Crude is cheap.")
    change(projection, projection.dims, 100)
    small, pairs = space.truncate(100), wg.rte("rte1_dev")
    p = wg.project(small, "Oil prices fell in Zindle.", "Crude is cheap.")
    model = wg.EntailmentClassifier(small).fit(pairs, pairs["entails"]).model_
    chance = model.probability([p.perpendicular_length, p.parallel_cosine])
    for shown in (f"{p.perpendicular_length:.3f}", f"{p.cosine:.3f}", f"{chance:.2f}", "zindle"):
        assert f"<b>{shown}</b>" in projection.report.value
    change(projection, projection.model, "residual")
    assert "1,767 RTE pairs" in projection.report.value


def test_picking_a_pair_and_editing_it(projection):
    change(projection, projection.pair, 0)
    assert projection.hypothesis.value == wg.rte("rte1_dev")["hypothesis"][0]
    assert "labels this pair <b>false" in projection.report.value
    change(projection, projection.hypothesis, "Oil was traded.")
    assert projection.pair.index == 0 and "labels this pair" not in projection.report.value


def test_switching_words_off_and_on(projection, space):
    start = picture(projection)
    for button in projection.words.buttons[:-1]:
        change(projection, button, False)
    p = wg.project(space, "telescope", projection.hypothesis.value)
    assert f"{p.parallel_cosine:.3f}" in projection.report.value
    change(projection, projection.words.buttons[-1], False)
    assert "No score" in projection.report.value
    for button in projection.words.buttons:
        button.value = True
    assert picture(projection) == start


def test_a_full_span_gets_no_probability(projection):
    change(projection, projection.dims, 10)
    change(projection, projection.pair, 0)
    change(projection, projection.text, projection.text.value + " on world markets this week")
    assert "fills the space" in projection.report.value
    assert "Probability" not in projection.report.value


def test_odd_text_is_shown_as_text_or_gets_a_message(projection, space):
    near = explore.NeighborsExplorer(space)
    boxes = [(near, near.text), (projection, projection.text), (projection, projection.hypothesis)]
    for explorer, box in boxes:
        for text in ODD:
            before = (explorer.report.value, explorer.message.value)
            box.value = text
            explorer.refresh()  # called directly, so that any exception reaches the test
            assert "<b>oil</b>" not in explorer.report.value + explorer.message.value
        assert "36,000 characters" in explorer.message.value and explorer.report.value == before[0]
        box.value = "oil"
        assert explorer.message.value == ""
    near.text.value = "<i>oil</i>"
    assert escape("<i>oil</i>") in near.report.value


def test_neighbors(space):
    explorer = explore.NeighborsExplorer(space)
    change(explorer, explorer.text, "river bank")
    change(explorer, explorer.common, False)
    for dims in (2, 50):
        change(explorer, explorer.dims, dims)
    assert (
        ", ".join(space.truncate(50).neighbors("river bank", 12)["word"]) in explorer.report.value
    )
    before = picture(explorer)
    explorer.text.value = "zindle"
    assert "zindle" in explorer.message.value and picture(explorer) == before


def test_explorers_open_on_a_space_that_knows_little(axes_space):
    assert "No score" in explore.ProjectionExplorer(axes_space).report.value
    assert "Too few" in explore.ProjectionExplorer(axes_space, "red", "purple").report.value
    assert "Nearest to" in explore.NeighborsExplorer(axes_space).report.value


def test_gram_schmidt():
    explorer = explore.GramSchmidtExplorer()
    for step in range(1, 13):
        change(explorer, explorer.step, step)
    assert "new axis, e₃" in explorer.report.value
    change(explorer, explorer.turn, -90)
    change(explorer, explorer.tilt, 0)
    change(explorer, explorer.example, explorer.example.options[1])
    assert "adds no axis" in explorer.report.value
    change(explorer, explorer.example, explorer.example.options[2])


def test_threshold():
    explorer = explore.ThresholdExplorer([1, 1, 1, 0, 0, 0], [0.9, 0.6, 0.3, 0.7, 0.4, np.nan])
    assert f"d′ <b>{wg.d_prime(2, 1, 1, 2):.2f}" in explorer.report.value
    for threshold, hit_rate in ((0, "1.00"), (0.8, "0.33"), (1, "0.00")):
        change(explorer, explorer.threshold, threshold)
        assert f"Hit rate <b>{hit_rate}" in explorer.report.value


def test_readers_without_a_kernel_get_a_picture_and_frames(projection):
    for explorer, count in ((projection, 6), (explore.GramSchmidtExplorer(), 12)):
        data, metadata = explorer._repr_mimebundle_()
        assert data["image/png"] and metadata["image/png"]["alt"]
        assert len({frame["png"] for frame in data[FRAMES_MIME]["frames"]}) == count


def test_two_explorers_are_independent(projection, space):
    other = explore.ProjectionExplorer(space)
    before = picture(other)
    change(projection, projection.words.buttons[0], False)
    change(projection, projection.dims, 50)
    other.refresh()
    assert picture(other) == before


def test_changes_leave_nothing_behind(projection):
    def census():
        for i in range(30):
            projection.pair.value = i % 3
        gc.collect()
        return len(_instances), len(gc.get_objects())

    (widgets, objects), (widgets_after, objects_after) = census(), census()
    assert widgets_after == widgets and objects_after - objects < 200
