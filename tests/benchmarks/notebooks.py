"""What a reader waits for: a notebook's first result, its memory, and the explorers."""

import gc
import itertools
import statistics
import subprocess
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import nbformat
from measure import PEAK, best_time, gigabytes, python, row
from nbclient import NotebookClient

import wordgeom as wg
from wordgeom import explore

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


def explorers():
    space, pairs = wg.default_space(), wg.rte("rte1_dev")
    p = wg.EntailmentClassifier(space).fit(pairs, pairs["entails"]).predict_proba(pairs)[:, 1]
    words = ["the of and", "he said that", "new york city", "one of the most"]
    cases = [
        (explore.ProjectionExplorer(space), lambda e: e.pair, range(100)),
        (explore.GramSchmidtExplorer(), lambda e: e.turn, range(0, 180, 5)),
        (explore.NeighborsExplorer(space.scaled(1)), lambda e: e.text, space.words[100:150]),
        (explore.ThresholdExplorer(pairs["entails"], p), lambda e: e.threshold, [0.3, 0.4, 0.6]),
        (explore.VennExplorer(), lambda e: e.sliders["bc"], [0.03, 0.04, 0.06, 0.07]),
        (explore.SimulationExplorer(), lambda e: e.k, [0.6, 0.62, 0.64]),
        (explore.SentenceExplorer(), lambda e: e.words, words),
    ]
    for explorer, control, values in cases:
        values = itertools.cycle(values)

        def change(control=control(explorer), values=values):  # noqa: B008
            control.value = next(values)

        ms = 1000 * statistics.median(best_time(change, 1)[0] for _ in range(200))
        tracemalloc.start()
        sizes = []
        for changes in (100, 500):
            best_time(change, changes)
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0] / 1e6)
        tracemalloc.stop()
        growth = f"{sizes[1] - sizes[0]:+.1f} MB in 500 changes"
        row(
            f"`{type(explorer).__name__}`, a change",
            f"{ms:.0f} ms",
            "",
            growth,
            "100 ms",
            ms <= 100,
        )
