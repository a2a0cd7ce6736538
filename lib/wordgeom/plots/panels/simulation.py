"""Simulated copies, sorted by P(ABC). `runs` has the columns area, estimate and abc."""

import math
from collections.abc import Mapping

import numpy as np

from wordgeom.plots.colors import CENTER, GREY, INK, RED
from wordgeom.plots.marks import number
from wordgeom.plots.svg import Panel

Runs = Mapping[str, np.ndarray]
FLOOR = -8  # the power of ten on which smaller errors rest
_BOX = (52, 46, 374, 264)
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def band(runs: Runs, top: float, at: np.ndarray | None) -> Panel:
    """The three values of each copy, and those of the one nearest to the point `at`."""
    panel = Panel(390, 300, "The band", "S, kS + kS² and P(ABC) for copies sorted by P(ABC).")
    highest = max(top, *(np.nanmax(values) for values in runs.values()))
    step = next(step for step in (0.05, 0.1, 0.2, 0.5, 1) if 6 * step >= highest)
    ticks = {i * step: f"{i * step:.2g}" for i in range(math.ceil(highest / step - 1e-9) + 1)}
    x = _axes(panel, len(runs["abc"]), ticks, "probability or area")
    panel.key(_BOX[0], 32, {"area S": CENTER, "kS + kS²": RED, "P(ABC)": INK})
    panel.dots(np.c_[x, runs["area"]], CENTER, 1.5, 0.8)
    panel.dots(np.c_[x, runs["estimate"]], RED, 2, 0.8)
    panel.line(np.c_[x, runs["abc"]][np.r_[0 : len(x) : 8, -1]], INK, 1.2)
    _reading(panel, "band", runs, np.array(list(runs.values())), at)
    return panel


def errors(runs: Runs, at: np.ndarray | None) -> Panel:
    panel = Panel(390, 300, "How far the estimate is out", "The size of each copy's error.")
    ticks = {float(n): "10" + str(n).translate(_RAISED) for n in range(FLOOR, 1, 2)}
    x = _axes(panel, len(runs["abc"]), ticks, "|kS + kS² − P(ABC)|")
    sizes = np.log10(abs(runs["estimate"] - runs["abc"]).clip(10.0**FLOOR, 1))
    panel.dots(np.c_[x, sizes], RED, 1.7, 0.7)
    _reading(panel, "errors", runs, sizes[None], at)
    return panel


def _axes(panel: Panel, copies: int, ticks: dict[float, str], name: str) -> np.ndarray:
    panel.look((0, min(ticks)), (copies, max(ticks)), _BOX)
    across = {x: f"{x:,.0f}" for x in np.linspace(0, copies, 5).tolist()}
    panel.axes(across, ticks, ("copies, sorted by P(ABC)", name))
    return np.arange(copies)


def _reading(
    panel: Panel, name: str, runs: Runs, heights: np.ndarray, at: np.ndarray | None
) -> None:
    with panel.target(name, "read field", "Read a copy's values"):
        panel.box(_BOX[0] - 4, _BOX[1] - 4, _BOX[2] - _BOX[0] + 8, _BOX[3] - _BOX[1] + 8, GREY, 0)
    if at is None:
        return
    marks = np.stack(np.broadcast_arrays(np.arange(heights.shape[1]), heights), axis=-1)
    series, copy = divmod(panel.nearest(marks.reshape(-1, 2), at), heights.shape[1])
    area, estimate, truth = (runs[column][copy] for column in ("area", "estimate", "abc"))
    lines = [f"copy {copy + 1:,}", f"P(ABC) = {number(truth, 5)}", "no layout"]
    if not np.isnan(area):
        lines[2:] = [
            f"S = {number(area, 5)}",
            f"kS + kS² = {number(estimate, 5)}",
            f"error = {number(estimate - truth, 2)}",
        ]
    panel.handle(marks[series, copy], INK, 3)
    panel.tip(marks[series, copy], lines)
