"""Only `reproduce` writes figures and results, and only those of a chapter that ran to its end."""

import asyncio
import json
import shutil
import sys

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import wordgeom as wg
from wordgeom.workbook.run import execute

CLAIMS = """
source = "Somebody"
half = { claim = "A coin shows heads half the time", kind = "number", published = "0.5" }
sixth = { claim = "A die shows six a sixth of the time", kind = "number", published = "0.17" }
"""
MEASURE = """
import os, wordgeom as wg
from wordgeom.plots.style import axes_or_new
heads = 0.9 if os.environ["WORDGEOM_CORPUS"] else 0.5
ax = axes_or_new(None)
"""
DRAW = "ax.bar([0], [heads])\nwg.plots.show(ax)"
FIGURE = {"figure": "coin", "alt": "One bar, half as high as the frame", "paper": "Figure 1"}
SCORE = """
with wg.Results("05") as results:
    results.number("half", heads)
    results.number("sixth", 1 / 6)
"""
EXERCISES = """
```python
raise SystemExit("not a solution")
```
<details>

```python
1 / 0
```
```python
print("Heads:", heads)
```
</details>
"""


def files(workbook, *folders):
    found = (
        path
        for folder in folders or ("data", "figures")
        for path in workbook.glob(f"{folder}/**/*")
    )
    return {
        path.relative_to(workbook).as_posix(): path.read_bytes() for path in found if path.is_file()
    }


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def chapter(workbook, add, wordgeom):
    """A chapter that has been reproduced."""
    (workbook / "data/published/somebody.toml").write_text(CLAIMS)
    path = add(
        "05_venn_geometry",
        MEASURE,
        new_code_cell(DRAW, metadata={"wordgeom": FIGURE}),
        new_code_cell(SCORE, metadata={"tags": ["scoring"]}),
        new_markdown_cell(EXERCISES),
    )
    result = wordgeom("reproduce", "--only", "05")
    assert result.exit_code == 0, result.output
    return path


def test_a_chapter_leaves_its_figure_results_and_solutions_and_the_same_next_time(
    workbook, chapter, wordgeom
):
    kept = files(workbook, "data/results", "figures", "notebooks")
    assert json.loads(kept["data/results/05.json"])["half"] == {
        "value": 0.5,
        "verdict": "reproduced",
    }
    assert kept["figures/coin.png"][1:4] == b"PNG" and kept["figures/coin.pdf"][1:4] == b"PDF"
    _, figure, scoring, exercises = nbformat.read(chapter, 4).cells
    assert set(figure.outputs[0].data) == {"image/png", "text/plain"}
    assert figure.outputs[0].metadata["image/png"].alt == FIGURE["alt"]
    assert "<td" in scoring.outputs[0].data["text/html"]
    shown = exercises.metadata.wordgeom.outputs
    assert [[output.text for output in block] for block in shown] == [[], [], ["Heads: 0.5\n"]]

    assert wordgeom("reproduce", "--only", chapter).exit_code == 0
    assert files(workbook, "data/results", "figures", "notebooks") == kept


def test_cells_that_a_reader_runs_write_nothing(workbook, chapter):
    before = files(workbook)
    edit(chapter, "else 0.5", "else 0.2")
    notebook = nbformat.read(chapter, 4)
    notebook.cells += map(new_code_cell, ['wg.Results("05").save()', 'wg.plots.show(ax, "coin")'])
    asyncio.run(execute(notebook, chapter))
    assert "not reproduced" in notebook.cells[2].outputs[0].data["text/html"]
    assert files(workbook) == before


@pytest.mark.parametrize(
    "name", ["notebooks/05_venn_geometry-Copy1.ipynb", "05_venn_geometry.ipynb"]
)
def test_a_changed_copy_of_a_chapter_is_run_and_writes_only_itself(
    workbook, chapter, wordgeom, name
):
    before = files(workbook), chapter.read_bytes()
    copy = workbook / shutil.copy(chapter, name)
    edit(copy, "else 0.5", "else 0.2")
    assert wordgeom("reproduce", "--only", name).exit_code == 0
    assert "not reproduced" in copy.read_text(encoding="utf-8")
    assert (files(workbook), chapter.read_bytes()) == before


def test_an_edited_chapter_is_kept_and_its_changed_verdicts_are_named(chapter, wordgeom):
    edit(chapter, "else 0.5", "else 0.2")
    result = wordgeom("reproduce", "--only", "05")
    assert "half was 'reproduced', and is now 'not reproduced'" in result.stdout
    assert "sixth" not in result.stdout
    assert wg.scorecard().loc["half", "measured"] == "0.20"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("pass", "no longer measures sixth"),
        ("dice", "name 'dice' is not defined"),
    ],
)
def test_a_chapter_that_fails_or_drops_a_claim_writes_nothing(
    workbook, chapter, wordgeom, fault, message
):
    edit(chapter, "else 0.5", "else 0.2")
    edit(chapter, r"results.number(\"sixth\", 1 / 6)", fault)
    before = files(workbook), chapter.read_bytes()
    result = wordgeom("reproduce", "--only", "05")
    assert result.exit_code == 1 and message in result.stderr
    assert (files(workbook), chapter.read_bytes()) == before


def test_another_corpus_keeps_everything_apart(workbook, chapter, add, wordgeom, monkeypatch):
    start = add("00_start_here", "import wordgeom as wg\nprint(wg.scorecard().verdict['half'])")
    before = files(workbook, "data", "figures", "notebooks", "site")
    for folder in ("a", "b"):
        (workbook / folder).mkdir()
        (workbook / folder / "mine.txt").write_text("Some words.")
    assert wordgeom("reproduce", "--corpus", "a/mine.txt").exit_code == 0
    [run] = workbook.glob("runs/*")
    assert {"figures/coin.pdf", "figures/README.md", "site/index.html"} < set(files(run, "*"))
    [printed] = nbformat.read(run / "notebooks" / start.name, 4).cells[0].outputs
    assert printed.text == "not reproduced\n"

    monkeypatch.setenv("WORDGEOM_CORPUS", "b/mine.txt")
    assert wordgeom("reproduce", "--only", "05").exit_code == 0
    assert len(list(workbook.glob("runs/mine-*"))) == 2
    assert files(workbook, "data", "figures", "notebooks", "site") == before

    monkeypatch.setenv("WORDGEOM_CORPUS", "")
    assert [wg.scorecard(w).verdict["half"] for w in (".", run)] == ["reproduced", "not reproduced"]
    monkeypatch.chdir(run)
    assert "This is a kept run" in wordgeom("reproduce").stderr


def test_a_first_run_shows_progress_and_none_of_it_is_stored(workbook, add, wordgeom):
    words = np.random.default_rng(0).choice([f"word{i}" for i in range(50)], (40, 130))
    (workbook / "notebooks/mine.txt").write_text("\n\n".join(map(" ".join, words)))
    code = """
import sys, tqdm, wordgeom as wg
print("before", flush=True)
wg.default_space(5, corpus=wg.read_corpus("mine.txt"))
list(tqdm.trange(3))
print("after", flush=True)
print("A warning", file=sys.stderr)
"""
    path = add("mine", code)
    assert wordgeom("reproduce", "--only", "mine").exit_code == 0
    notebook = nbformat.read(path, 4)
    assert [out.text for out in notebook.cells[0].outputs] == ["before\nafter\n", "A warning\n"]

    shutil.rmtree(workbook.parent / "cache")
    asyncio.run(execute(notebook, path))
    assert notebook.cells[0].outputs[1].text.startswith("Building the space")


@pytest.mark.parametrize(("clone", "way_back"), [(False, "-m wordgeom init"), (True, "restore")])
def test_without_the_extra_notebook_09_says_how_to_get_it_and_the_saved_copy(
    workbook, wordgeom, clone, way_back
):
    wordgeom("init", workbook)
    for name in (".git", "lib/wordgeom") * clone:
        (workbook / name).mkdir(parents=True)
    path = workbook / "notebooks/09_modern_space.ipynb"
    notebook = nbformat.read(path, 4)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    notebook.cells = [new_code_cell("import sys; sys.modules['onnxruntime'] = None"), first]
    with pytest.raises(ValueError, match="failed in cell 2"):
        asyncio.run(execute(notebook, path))
    [message] = first.outputs[0].traceback
    assert f'"{sys.executable}" -m pip install' in message and '"onnxruntime' in message
    assert way_back in message and str(workbook) in message
