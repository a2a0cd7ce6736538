import numpy as np
import pytest

from wordgeom.explore import GramSchmidtExplorer
from wordgeom.explore.gram_schmidt import EXAMPLES
from wordgeom.plots.panels.view import screen


def row(reader, name):
    at = reader.texts.index(name)
    return [float(cell.replace("−", "-")) for cell in reader.texts[at + 1 : at + 5]]


def vectors(explorer):
    boxes = (explorer.v1, explorer.v2, explorer.v3)
    return np.array([box.value.split(",") for box in boxes], float)


def test_a_teachers_vectors_from_the_first_step_to_the_last(reader):
    explorer = GramSchmidtExplorer([[2, 0, 0], [1, 3, 4], [3, 3, 4]])
    assert "Step 1 of 12" in explorer.report.value and explorer.back.disabled
    for _ in range(7):
        explorer.next.click()
    assert row(reader(explorer), "shadow") == [1, 0, 0, 1]
    assert row(reader(explorer), "remainder") == [0, 3, 4, 5]
    assert row(reader(explorer), "new axis") == [0, 0.6, 0.8, 1]
    explorer.step.value = 12
    assert "adds no axis" in explorer.report.value and explorer.next.disabled
    explorer.v3.value = "(0; −8/2; 3)"
    assert row(reader(explorer), "new axis") == [0, -0.8, 0.6, 1]
    explorer.back.click()
    assert explorer.step.value == 11
    explorer.v3.value = ""
    assert "Step 8 of 8" in explorer.report.value and explorer.step.max == 8


def test_a_tip_follows_the_pointer_and_the_floor_turns_the_scene(reader):
    explorer = GramSchmidtExplorer()
    explorer.step.value, before = 11, vectors(explorer)
    angles = explorer.session.values["turn"], explorer.session.values["tilt"]
    reader(explorer).drag("tip 2", (0, 0), (0.3, -0.2))
    after = vectors(explorer)
    assert screen(*angles) @ (after - before)[2] == pytest.approx([0.3, -0.2, 0], abs=0.01)
    outside = abs(np.linalg.qr(after.T)[1][2, 2])
    assert row(reader(explorer), "remainder")[3] == pytest.approx(outside, abs=0.005)
    reader(explorer).drag("turn", (0, 0), (0.5, 0))
    assert explorer.session.values["turn"] != angles[0] and (vectors(explorer) == after).all()


@pytest.mark.parametrize("table", [*EXAMPLES.values(), [[2, 0, 0], [1, 3, 4], [3, 3, 4]]])
def test_no_vector_opens_pointing_at_the_viewer(table):
    values = GramSchmidtExplorer(table).session.values
    seen = np.array(table) @ screen(values["turn"], values["tilt"])[:2].T
    assert (np.linalg.norm(seen, axis=1) > 0.55 * np.linalg.norm(table, axis=1)).all()


def test_words_keep_their_true_lengths_and_angles(space):
    explorer = GramSchmidtExplorer()
    explorer.words.value = "oil gas music"
    real = space.embed("oil gas music").vectors
    assert vectors(explorer) @ vectors(explorer).T == pytest.approx(real @ real.T, rel=2e-3)
    explorer.words.value = "oil gas zorblat"
    assert "zorblat" in explorer.message.value and explorer.picture.stale
    explorer.words.value = ""
    assert not explorer.picture.stale


@pytest.mark.parametrize("typed", ["1, 2", "a, b, c", "1/0, 1, 1", "nan 0 0", "1e999 0 0", ""])
def test_what_is_no_vector_gets_a_message(typed):
    explorer = GramSchmidtExplorer()
    explorer.v2.value = typed
    assert explorer.message.value and explorer.picture.stale


@pytest.mark.parametrize("table", [[[0, 0, 0]] * 3, [[1, 2], [2, 1]], [[1e-9, 0, 0], [0, 1e9, 1]]])
def test_odd_vectors_have_a_picture_at_every_step(table):
    explorer = GramSchmidtExplorer(table)
    for explorer.step.value in range(1, 4 * len(table) + 1):
        assert not explorer.picture.stale and "nan" not in explorer.picture.value


@pytest.mark.parametrize("table", [[1, 2, 3], np.eye(4), [[1, 2, 3], [1]], "abc", [[np.inf, 0, 0]]])
def test_other_tables_are_refused(table):
    with pytest.raises(ValueError, match="number"):
        GramSchmidtExplorer(table)
