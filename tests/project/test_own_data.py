"""Notebook 10 on a reader's files, with only its first cell changed."""

import asyncio

import pandas as pd

from wordgeom.workbook.notebooks import read_notebook
from wordgeom.workbook.run import execute
from wordgeom.workbook.starter import lay_out

CORPUS = """Planets orbit the sun.
The moon orbits the earth. It has no air.
Comets have tails of ice and dust.
The sun is a star.
Stars shine and planets reflect."""
PAIRS = """Probability;Premise;Hypothesis
=1+1;The moon has no air.;The moon has air.
7;Stars shine.;Stars shine."""


def test_it_runs_on_a_tiny_corpus_and_unlabelled_pairs(tmp_path):
    lay_out(tmp_path)
    folder = tmp_path / "notebooks"
    (folder / "sky.txt").write_text(CORPUS)
    (folder / "mine.csv").write_text(PAIRS)
    notebook = read_notebook(folder / "10_your_own_data.ipynb")
    notebook.cells[
        1
    ].source += '\nCORPUS, SPLIT, PAIRS, out = "sky.txt", "lines", "mine.csv", "results"'
    asyncio.run(execute(notebook, folder / "my_copy.ipynb"))

    scores = pd.read_csv(folder / "results" / "scores.csv")
    assert scores["Probability"].tolist() == ["'=1+1", "7"]
    assert (scores["probability"] > 0.5).tolist() == [False, True]
    shown = str([cell.get("outputs") for cell in notebook.cells])
    assert "planets" in shown and "dough" not in shown and "stderr" not in shown
