"""A reader's own spaces and sentences are not in their saved notebook, so it is run for them."""

import asyncio
import pickle
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell

from wordgeom.explore.session import MIME
from wordgeom.workbook.notebooks import outputs, read_notebook
from wordgeom.workbook.run import execute


def rerun(path: Path, kinds: list[str]) -> list[tuple[dict[str, Any], Any]]:
    """The page data and the space of each explorer, which must be of these `kinds`, in order."""
    notebook = read_notebook(path)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "explorers")
        notebook.cells.append(new_code_cell(f"from {__name__} import dump; dump({str(file)!r})"))
        with ThreadPoolExecutor(1) as thread:  # in Jupyter, this thread's event loop is busy
            thread.submit(asyncio.run, execute(notebook, path.resolve())).result()
        found = pickle.loads(file.read_bytes())
    shown = [out.data[MIME]["kind"] for out in outputs(notebook) if MIME in out.get("data", {})]
    if shown != kinds or len(found) != len(kinds):
        raise ValueError(
            f"Run from top to bottom, {path.name} does not show the explorers that it was saved "
            "with. Restart its kernel, run all the cells, save it and export again."
        )
    return found


def dump(file: str) -> None:
    """Runs in the notebook's kernel, after its last cell."""
    from wordgeom.explore.notebook import SHOWN
    from wordgeom.lsa.space import Space

    scenes = [explorer.session.scene for explorer in SHOWN]
    found = [
        (scene.page_data(), scene.space) if isinstance(scene.space, Space | None) else None
        for scene in scenes
    ]
    Path(file).write_bytes(pickle.dumps(found))
