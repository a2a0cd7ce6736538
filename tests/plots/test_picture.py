import matplotlib
import pandas as pd
import pytest

from wordgeom.plots import save, show
from wordgeom.plots.space import heat_map


def table(names):
    return pd.DataFrame([[1, 0.25], [0.25, 1]], names, names)


@pytest.fixture
def workbook(tmp_path, monkeypatch):
    for name in ("data/published", "notebooks", "figures"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "notebooks")
    return tmp_path


def test_showing_a_named_figure_writes_nothing(workbook):
    picture = show(heat_map(table(["a", "b"])), "map", alt="A grid", paper="Somebody, Figure 1")
    assert (picture.alt, picture.gallery["paper"]) == ("A grid", "Somebody, Figure 1")
    assert not [path for path in workbook.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("name", "file", "start"),
    [("mine", "mine.png", b"\x89PNG"), ("a.PDF", "a.PDF", b"%PDF"), ("a.svg", "a.svg", b"<?xml")],
)
def test_a_reader_saves_a_figure_under_their_own_name(workbook, name, file, start):
    path = save(heat_map(table(["a", "b"])), name)
    assert [p.name for p in (workbook / "notebooks").iterdir()] == [path.name] == [file]
    assert path.read_bytes().startswith(start) and b"/Type3" not in path.read_bytes()


@pytest.mark.parametrize(
    ("name", "message"),
    [("../figures/map.png", "workbook's own"), ("a.ipynb", "ends in"), ("no/a.png", "that exists")],
)
def test_a_name_that_would_do_harm_is_refused(workbook, name, message):
    (workbook / "figures" / "README.md").write_text("[PNG](map.png)")
    with pytest.raises(ValueError, match=message):
        save(heat_map(table(["a", "b"])), name)
    assert [path.name for path in workbook.rglob("*") if path.is_file()] == ["README.md"]


def test_a_readers_text_stays_text_and_their_settings_stay_theirs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = dict(matplotlib.rcParams)
    ax = heat_map(table(["$x^{$", "世界"]))
    assert show(ax, "map").png.startswith(b"\x89PNG")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["$x^{$", "世界"]
    assert dict(matplotlib.rcParams) == before and not list(tmp_path.iterdir())
