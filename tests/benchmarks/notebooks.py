"""What a reader waits for: a notebook's first result, and its memory."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import nbformat
from measure import PEAK, best_time, gigabytes, python, row
from nbclient import NotebookClient

import wordgeom as wg

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("0[0-6]_*.ipynb"))


def first_result():
    wg.default_space()
    cells = [c.source for c in nbformat.read(NOTEBOOKS[3], 4).cells if c.cell_type == "code"]
    last = next(i for i, cell in enumerate(cells) if "wg.project" in cell)
    ours, _ = best_time(partial(python, "\n".join(cells[: last + 1])), 7)
    floor, _ = best_time(partial(python, "import pandas, matplotlib.pyplot"), 7)
    peer, ratio = f"importing pandas and pyplot: {floor:.2f} s", ours / floor
    row(
        "Notebook 03 to its first projection",
        f"{ours:.2f} s",
        peer,
        f"{ratio:.2f}× the time",
        "at most 1.5×",
        ratio <= 1.5,
    )


def memory():
    peaks = {}
    with tempfile.TemporaryDirectory() as outside:  # where a notebook saves nothing
        for path in NOTEBOOKS:
            notebook = nbformat.read(path, 4)
            notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
            client = NotebookClient(notebook, resources={"metadata": {"path": outside}})
            client.execute(stderr=subprocess.DEVNULL)
            peaks[path.name[:2]] = gigabytes(notebook.cells[-1].outputs[0].text)
    worst = max(peaks, key=peaks.get)
    shown = f"{peaks[worst]:.2f} GB ({worst})"
    row("Peak memory, worst of notebooks 00 to 06", shown, "", "", "under 1 GB", peaks[worst] < 1)
