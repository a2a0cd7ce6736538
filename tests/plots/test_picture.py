import matplotlib
import pandas as pd

from wordgeom.plots import show
from wordgeom.plots.space import heat_map
from wordgeom.plots.stage import Stage
from wordgeom.plots.style import axes_or_new


def table(names):
    return pd.DataFrame([[1, 0.25], [0.25, 1]], names, names)


def test_a_saved_figure_has_the_same_bytes_each_time(tmp_path, monkeypatch):
    (tmp_path / "data" / "published").mkdir(parents=True)
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    saved = []
    for _ in range(2):
        show(heat_map(table(["a", "b"])), "map")
        saved.append({path.name: path.read_bytes() for path in (tmp_path / "figures").iterdir()})
    assert saved[0] == saved[1] and set(saved[0]) == {"map.png", "map.pdf"}
    assert b"/Type3" not in saved[0]["map.pdf"]


def test_a_readers_text_stays_text_and_their_settings_stay_theirs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = dict(matplotlib.rcParams)
    ax = heat_map(table(["$x^{$", "世界"]))
    assert show(ax, "map").png.startswith(b"\x89PNG")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["$x^{$", "世界"]
    assert dict(matplotlib.rcParams) == before and not list(tmp_path.iterdir())


def test_a_frame_leaves_no_trace():
    ax = axes_or_new(None)
    stage = Stage(ax.figure)
    empty = stage.frame(lambda: None)
    assert stage.frame(lambda: ax.bar([0.5], [0.5])) != empty
    assert stage.frame(lambda: None) == empty
