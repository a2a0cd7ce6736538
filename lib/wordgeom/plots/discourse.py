"""Drawings of a passage, sentence by sentence, from the table that `wg.coherence` gives."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wordgeom.plots.marks import wrapped
from wordgeom.plots.style import FAINT, INK, PARALLEL, PERPENDICULAR, axes_or_new, styled


@styled
def relevant_and_new(table: pd.DataFrame, title: str, ax: Axes | None = None) -> Axes:
    ax, rows = _sentences(table, title, ax)
    ax.barh(rows, -table["relevance"], 0.6, color=PARALLEL)
    ax.barh(rows, table["informativity"], 0.6, color=PERPENDICULAR)
    for row, inside, outside in zip(rows, table["relevance"], table["informativity"], strict=True):
        if np.isfinite(inside):
            ax.text(-inside - 0.03, row, f"{inside:.2f}", ha="right", va="center")
            ax.text(outside + 0.03, row, f"{outside:.2f}", va="center")
    ax.axvline(0, color=INK, lw=0.8)
    ax.set_xticks([-1, -0.5, 0, 0.5, 1], ["1", "0.5", "0", "0.5", "1"])
    ax.set(xlim=(-1.3, 1.3), xlabel="← relevance          informativity →    ")
    return ax


@styled
def cohesion(table: pd.DataFrame, title: str, ax: Axes | None = None) -> Axes:
    table = table.set_axis(range(len(table))).iloc[1:]
    ax, rows = _sentences(table, title, ax)
    ax.hlines(rows, table["cosine"], table["relevance"], color=FAINT, lw=3)
    ax.plot(
        table["relevance"], rows, "o", color=PARALLEL, ms=9, label="with the span of all before"
    )
    ax.plot(table["cosine"], rows, "x", color=INK, mew=1.6, label="with the one before")
    ax.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, columnspacing=1, handletextpad=0
    )
    ax.set(xlabel="cosine")
    return ax


def _sentences(table: pd.DataFrame, title: str, ax: Axes | None) -> tuple[Axes, np.ndarray]:
    if ax is None:
        ax = axes_or_new(None, 1.2 + 0.42 * len(table))
        ax.figure.suptitle(title, x=0.01, ha="left")
    else:
        ax.set_title(title, pad=24)
    rows = np.arange(len(table))
    ax.set_yticks(rows, [wrapped(f"{i + 1}. {s}", 42) for i, s in table["sentence"].items()])
    ax.set_ylim(len(table) - 0.5, -0.5)
    ax.tick_params("y", length=0)
    ax.spines["left"].set_visible(False)
    return ax, rows
