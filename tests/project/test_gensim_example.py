"""Notebook 10 cannot run its gensim example, since readers need not have gensim."""

import re

import numpy as np

import wordgeom as wg
from wordgeom.files import starter_folder
from wordgeom.workbook.notebooks import read_notebook


def test_the_gensim_example_of_notebook_10():
    notebook = read_notebook(starter_folder() / "notebooks/10_your_own_data.ipynb")
    prose = "\n".join(cell.source for cell in notebook.cells)
    [code] = re.findall(r"```python\n(from gensim.*?)```", prose, re.DOTALL)
    space = wg.build_space(wg.read_corpus(starter_folder() / "data/examples/town"), dims=8)
    names = {"wg": wg, "space": space}
    exec(code, names)
    expected = space.cosine("bread", "oven")
    np.testing.assert_allclose(names["keyed"].similarity("bread", "oven"), expected, atol=1e-6)
    np.testing.assert_allclose(names["back"].cosine("bread", "oven"), expected, atol=1e-6)
