"""Drawings of the library at work: grades, the cohesion of long texts, and a search."""

import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from wordgeom.plots.style import BLUE, GREEN, GREY, ORANGE, axes_or_new, styled
from wordgeom.search import MEANING, Index


@styled
def grades(given: ArrayLike, predicted: ArrayLike, title: str, ax: Axes | None = None) -> Axes:
    """Each answer's predicted grade against the one that it was given."""
    ax = axes_or_new(ax, 4.0, 5.6)
    x, y = np.asarray(given, float), np.asarray(predicted, float)
    ends = [min(x.min(), y.min()), max(x.max(), y.max())]
    ax.plot(ends, ends, "--", color=GREY, lw=1, label="agreement")
    ax.plot(x, y, "o", color=BLUE, alpha=0.6)
    ax.set(xlabel="grade given", ylabel="grade predicted", title=title)
    ax.legend(loc="upper left")
    return ax


@styled
def along_a_text(tables: Mapping[str, pd.DataFrame], title: str, ax: Axes | None = None) -> Axes:
    """The relevance of each sentence, in up to three tables from `wg.coherence`."""
    ax = axes_or_new(ax, 3.3)
    for (name, table), color in zip(tables.items(), (ORANGE, BLUE, GREEN), strict=False):
        ax.plot(np.arange(len(table)) + 1, table["relevance"], ".", color=color, label=name)
    ax.set(xlabel="sentence", ylabel="relevance", ylim=(0, 1.15), title=title)
    ax.set_yticks([0, 0.5, 1])
    ax.legend(loc="upper left", ncols=3, borderaxespad=0, handletextpad=0)
    return ax


@styled
def found(index: Index, query: str, title: str, n: int = 4) -> Axes:
    """The best passages, with each score cut into its two parts."""
    best, _ = index.rank(query, n)
    words, meaning = (cosine[best] for cosine in index.cosines(query))
    words, meaning, rows = (1 - MEANING) * words, MEANING * meaning, np.arange(len(best))
    ax = axes_or_new(None, 1.3 + 0.55 * len(best))
    ax.figure.suptitle(title, x=0.01, ha="left")
    ax.barh(rows, meaning, 0.55, color=BLUE, label="from meaning")
    ax.barh(rows, words, 0.55, meaning.clip(0), color=ORANGE, label="from shared words")
    labels = [textwrap.fill(index.passages[i], 58, max_lines=3, placeholder=" …") for i in best]
    ax.set_yticks(rows, labels, fontsize=8.5)
    ax.set(xlabel="score", ylim=(max(len(best), 1) - 0.5, -0.5))
    ax.tick_params("y", length=0)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, columnspacing=1)
    return ax
