import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_markdown_cell

CLAIMS = """
source = "Somebody"
[half]
claim = "A coin shows heads half the time"
kind = "number"
published = "0.5"
[third]
claim = "A die shows six a third of the time"
kind = "number"
published = "0.33"
"""
MEASURE = """
import time, wordgeom as wg
time.sleep(1)
results = wg.Results("06")
results.number("half", 0.501)
results.number("third", 0.167)
results.save()
"""
DRAW = """
from wordgeom.plots import show
from wordgeom.plots.style import axes_or_new
ax = axes_or_new(None)
ax.set_title("P(A|B) < 1", loc="left")
show(ax, "somebody_fig1", alt='An "empty" frame', paper="Somebody, Figure 1")
"""


def printed(path):
    return nbformat.read(path, 4).cells[-1].outputs[0].text


def test_a_full_run(workbook, add, wordgeom):
    (workbook / "data/published/somebody.toml").write_text(CLAIMS)
    start = add("00_start_here", "import wordgeom as wg\nprint(*wg.scorecard().verdict, sep='|')")
    add("05_venn_geometry", new_markdown_cell("# 05 · Circles"), DRAW)
    add("06_venn_simulations", MEASURE)
    untouched = [add(name, "1 / 0") for name in ("09_modern_space", "05_venn_geometry-Copy1", "a")]
    before = [path.read_bytes() for path in untouched]

    result = wordgeom("reproduce", "--jobs", 3)
    assert result.exit_code == 0, result.output
    assert printed(start) == "reproduced|not reproduced\n"  # so it ran last
    assert result.stdout.endswith(": 1 reproduced, 1 not reproduced\n")
    assert "runs with --contextual" in result.stdout
    assert [path.read_bytes() for path in untouched] == before
    pages = sorted(path.stem.split("_")[0] for path in (workbook / "site").glob("*.html"))
    assert pages == ["00", "05", "06", "09", "figures", "index"]
    gallery = (workbook / "figures/README.md").read_text(encoding="utf-8")
    assert r"| Somebody, Figure 1 | P(A\|B) &lt; 1 | [PNG](somebody_fig1.png)" in gallery
    assert "## [05 · Circles](../notebooks/05_venn_geometry.ipynb)" in gallery
    assert 'alt="An &quot;empty&quot; frame"' in gallery


def test_one_failure_does_not_stop_the_others_but_holds_back_the_scorecard(add, wordgeom):
    start = add("00_start_here", "print('start')")
    add("05_venn_geometry", "1 / 0")
    good = add("06_venn_simulations", "print('good')")
    result = wordgeom("reproduce", "--jobs", 1)
    assert result.exit_code == 1
    assert printed(good) == "good\n"
    assert nbformat.read(start, 4).cells[0].outputs == []


def test_another_corpus_is_built_before_the_notebooks_and_reaches_them(workbook, add, wordgeom):
    words = np.random.default_rng(0).choice([f"word{i}" for i in range(500)], (400, 130))
    (workbook / "mine.txt").write_text("\n\n".join(map(" ".join, words)))
    code = """
import wordgeom as wg
from wordgeom.files import cache_folder
assert len(list(cache_folder().rglob("*.npz"))) == 1
space = wg.default_space()
assert len(list(cache_folder().rglob("*.npz"))) == 1
print(space.cosine("word7", "word7").__round__(3))
"""
    path = add("01_building_the_space", code, wordgeom={"needs": ["space"]})
    result = wordgeom("reproduce", "--corpus", "mine.txt")
    assert result.exit_code == 0, result.output
    [kept] = workbook.glob(f"runs/mine-*/notebooks/{path.name}")
    assert printed(kept) == "1.0\n"


@pytest.mark.parametrize("content", ["", "[1]", '{"cells": 3}', '{"nbformat": 4, "cells": [{}]}'])
def test_a_damaged_notebook_is_named(workbook, wordgeom, content):
    (workbook / "notebooks/05_venn_geometry.ipynb").write_text(content)
    result = wordgeom("reproduce")
    assert result.exit_code == 1
    assert "05_venn_geometry.ipynb is not a Jupyter notebook" in result.stderr


def test_an_unknown_notebook_is_refused_with_the_choices(add, wordgeom):
    add("05_venn_geometry")
    result = wordgeom("reproduce", "--only", "55")
    assert result.exit_code == 1
    assert "no notebook '55'" in result.stderr and "one of 05" in result.stderr


@pytest.mark.parametrize("command", ["reproduce", "lab", "export"])
def test_outside_a_workbook_the_message_says_how_to_make_one(
    tmp_path, monkeypatch, wordgeom, command
):
    monkeypatch.chdir(tmp_path)
    result = wordgeom(command)
    assert result.exit_code == 1
    assert "wordgeom init" in result.stderr


def test_a_corpus_with_none_of_the_pairs_words_is_refused(workbook, add, wordgeom):
    words = np.random.default_rng(0).choice([f"word{i}" for i in range(500)], (400, 130))
    (workbook / "mine.txt").write_text("\n\n".join(map(" ".join, words)))
    add("03_basis_metrics", wordgeom={"needs": ["space", "pairs"]})
    result = wordgeom("reproduce", "--corpus", "mine.txt")
    assert result.exit_code == 1 and "knows 0%" in result.output


def test_the_longest_notebook_starts_first(add, wordgeom):
    add("05_venn_geometry", "1", wordgeom={"seconds": 5})
    add("08_why_063_and_real_sentences", "1", wordgeom={"seconds": 30})
    result = wordgeom("reproduce", "--only", "05", "--only", "08", "--jobs", 1)
    assert [line[:2] for line in result.stdout.splitlines()] == ["08", "05"]
