"""Drawings of estimates and their uncertainty."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wordgeom import claims
from wordgeom.plots.style import FAINT, GREY, ORANGE, OURS, PUBLISHED, axes_or_new, styled


@styled
def intervals(
    series: Mapping[str, pd.DataFrame],
    title: str,
    xlabel: str,
    lines: Mapping[str, float] | None = None,
    published: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One or two tables of value, low and high, with the same rows, as dots and whiskers.

    `lines` are named values to compare every row with; `published` has a value for each row.
    """
    names = next(iter(series.values())).index
    if ax is None:
        ax = axes_or_new(None, 1.45 + 0.3 * len(names))
        ax.figure.suptitle(title, x=0.01, ha="left")
    rows = np.arange(len(names))
    ax.axvline(0, color=GREY, lw=0.8)
    shifts = (-0.15, 0.15) if len(series) > 1 else (0,)
    for (name, table), shift, color, marker in zip(
        series.items(), shifts, (OURS, ORANGE), "os", strict=False
    ):
        ax.hlines(rows + shift, table["low"], table["high"], color=color, lw=1.6)
        ax.plot(table["value"], rows + shift, marker, color=color, ms=6, label=name)
    for (name, x), style in zip((lines or {}).items(), ("--", ":", "-."), strict=False):
        ax.axvline(x, color=PUBLISHED, lw=1, ls=style, label=name)
    if published:
        ax.plot([published[name] for name in names], rows, "D", color=PUBLISHED, label="published")
    ax.set_yticks(rows, [str(name).replace("_", " ") for name in names])
    ax.set(ylim=(len(names) - 0.5, -0.5), xlabel=xlabel)
    ax.tick_params("y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="y", color=FAINT, lw=0.6)
    ax.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0.2, columnspacing=1.2
    )
    return ax


def against_published(d: pd.DataFrame, title: str, times: int = 2) -> Axes:
    """Models' d′ on the test pairs (value, low, high), beside the paper's and a multiple of it."""
    published = claims.published("olney_test_d_prime")
    lines = {"published": published, f"{times} × published": times * published}
    return intervals({"measured": d}, title, "d′ on the test pairs, with its 95% interval", lines)


@styled
def splits(values: Mapping[str, pd.Series], published: float, ax: Axes | None = None) -> Axes:
    """Histograms of the test d′ of two models over many splits, and the published one."""
    ax = axes_or_new(ax, 3.2)
    (first, ours), (second, other) = values.items()
    edges = np.histogram_bin_edges(np.r_[ours, other], 40)
    ax.stairs(np.histogram(ours, edges)[0], edges, fill=True, color=OURS, alpha=0.55, label=first)
    ax.stairs(np.histogram(other, edges)[0], edges, color=ORANGE, lw=1.8, label=second)
    ax.axvline(published, color=PUBLISHED, ls="--", lw=1.3, label=f"published, {published:.2f}")
    ax.legend(loc="upper left")
    ax.set(xlabel="d′ on the test pairs", ylabel="splits")
    ax.set_title(f"{(ours > published).mean():.0%} of {len(ours):,} splits beat the published d′")
    return ax


@styled
def agreement(x: pd.Series, y: pd.Series, title: str, ax: Axes | None = None) -> Axes:
    """One measure of each pair against another. The series' names label the axes."""
    ax = axes_or_new(ax, 3.5)
    ax.plot(x, y, "o", color=OURS, ms=3.5, mew=0, alpha=0.3, rasterized=True)
    ax.set(xlabel=x.name, ylabel=y.name)
    ax.set_title(title)
    return ax
