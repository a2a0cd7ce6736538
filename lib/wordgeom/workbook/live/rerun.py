"""A reader's own spaces and sentences are not in their saved notebook, so it is run for them."""

import asyncio
import pickle
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell

import wordgeom as wg
from wordgeom.explore.scene import DEFAULT_SPACE, Values
from wordgeom.workbook.notebooks import read_notebook
from wordgeom.workbook.run import execute


def rerun(path: Path, kinds: list[str], wanted: list[int]) -> dict[int, tuple[Values, Any]]:
    """The page data and the space of each `wanted` explorer. `kinds` are all of them, in order."""
    notebook = read_notebook(path)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "explorers")
        call = f"dump({str(file)!r}, {kinds}, {wanted})"
        notebook.cells.append(new_code_cell(f"from {__name__} import dump; {call}"))
        with ThreadPoolExecutor(1) as thread:  # in Jupyter, this thread's event loop is busy
            thread.submit(asyncio.run, execute(notebook, path.resolve())).result()
        if not file.exists():
            raise ValueError(
                f"Run from top to bottom, {path.name} does not show the explorers that it was "
                "saved with. Restart its kernel, run all the cells, save it and export again."
            )
        return pickle.loads(file.read_bytes())


def dump(file: str, kinds: list[str], wanted: list[int]) -> None:
    """Runs in the notebook's kernel, after its last cell."""
    from wordgeom.explore.notebook import SHOWN

    scenes = [explorer.session.scene for explorer in SHOWN]
    if [scene.kind for scene in scenes] == kinds:
        found = {}
        for i in wanted:
            space = wg.default_space() if scenes[i].space is DEFAULT_SPACE else scenes[i].space
            found[i] = scenes[i].page_data(), space
        Path(file).write_bytes(pickle.dumps(found))
