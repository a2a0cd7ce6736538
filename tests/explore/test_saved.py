"""What a notebook keeps of an explorer, and rebuilding one from that with NumPy alone."""

import base64
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from wordgeom import explore, venn
from wordgeom.explore.session import KINDS, MIME, page_data, restore

WITH_NUMPY_ALONE = """
import json, sys
sys.modules.update(dict.fromkeys("pandas scipy sklearn matplotlib ipywidgets joblib PIL".split()))
import wordgeom as wg
from wordgeom.explore.session import restore
space = wg.load_space(sys.argv[1])
states = [restore(saved, data, space).state() for saved, data in json.load(sys.stdin)]
print(json.dumps([[state["picture"], state["words"]] for state in states]))
"""


def test_every_explorer_is_rebuilt_as_it_was_left_with_numpy_alone(space, tmp_path):
    small = space.truncate(10)
    small.save(tmp_path / "space.npz")
    counts = venn.SentenceCounts(["a b c", "a b", "b c", "a c d", "d"])
    left = [
        (explore.GramSchmidtExplorer(space=small), {"words": "oil gas music", "step": 7}),
        (explore.NeighborsExplorer(small), {"text": "river", "dims": 5}),
        (explore.ProjectionExplorer(small), {"hypothesis": "Saturn has moons."}),
        (explore.SentenceExplorer(counts, counts), {"words": "c a b"}),
        (explore.SimulationExplorer(), {"trials": np.inf, "model": "dependent"}),
        (explore.ThresholdExplorer([1, 0, 1, 0], [0.9, 0.4, 0.2, np.nan]), {"threshold": 0.3}),
        (explore.VennExplorer(), {"ab": 0.1}),
    ]
    sent = []
    for explorer, changes in left:
        for name, value in changes.items():
            explorer.controls[name].value = value
        scene = explorer.session.scene
        data = scene.rte.data if scene.kind == "projection" else scene.page_data()  # one model
        sent.append((explorer._still()[MIME], data))
        assert explorer.report.value
    assert [saved["kind"] for saved, _ in sent] == list(KINDS)
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, tmp_path / "space.npz"]
    shown = subprocess.check_output(command, input=json.dumps(sent, allow_nan=False), text=True)
    assert json.loads(shown) == [[e.picture.value, e.report.value] for e, _ in left]


def test_a_still_has_the_inputs_the_picture_and_the_numbers(space):
    explorer = explore.ProjectionExplorer(space, "Oil <script> fell.", "Crude & gas fell.")
    explorer.send_event({"type": "switch", "target": "oil"})
    html = explorer._still()["text/html"]
    for shown in ("Oil &lt;script&gt; fell.", "<b>Switched off</b> oil", explorer.report.value):
        assert shown in html
    pictures = [base64.b64decode(data) for data in re.findall(r"base64,([^\"]+)", html)]
    assert [ElementTree.fromstring(svg).tag[-3:] for svg in pictures] == ["svg"] * 3
    assert len(json.dumps(explorer._still())) < 50_000


def test_only_the_default_space_is_named_and_no_space_is_stored(space, axes_space):
    saved = explore.NeighborsExplorer(space.truncate(50).scaled(1))._still()[MIME]
    assert saved["public"] and saved["space"] == {"name": "default", "dims": 50, "power": 1}
    assert page_data(saved) == {"text": "music"}
    saved = explore.NeighborsExplorer(axes_space, "red")._still()[MIME]
    assert saved["space"] == {"name": "own"} and "purple" not in json.dumps(saved)
    with pytest.raises(ValueError, match="not in the notebook"):
        page_data(saved)


def test_many_labels_stay_out_of_the_notebook():
    rng = np.random.default_rng(0)
    still = explore.ThresholdExplorer(rng.random(200_000) < 0.5, rng.random(200_000))._still()
    assert len(json.dumps(still)) < 50_000 and not still[MIME]["public"]


@pytest.mark.parametrize("values", [{"placed": {"radii": 3}}, {"placed": 1}, {"a": []}, 7])
def test_damaged_values_are_refused(values):
    with pytest.raises(ValueError, match="not the values"):
        restore({"kind": "venn", "values": values}, {})
