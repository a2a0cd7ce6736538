"""The paper's experiment. `runs` is always a table from `venn.simulate`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from wordgeom import venn
from wordgeom.plots.style import BLUE, CENTER, GREY, INK, RED, axes_or_new, new_figure, styled

DOTS: dict[str, Any] = {"ls": "", "marker": "o", "mew": 0, "rasterized": True}
COLORS = {"area S": CENTER, "kS + kS²": RED, "P(ABC)": INK, "maximum entropy": BLUE}


@styled
def bands(experiments: Mapping[str, pd.DataFrame], title: str, top: float = 0.2) -> Figure:
    """S and P(ABC) for copies sorted by P(ABC), in a panel for each model."""
    figure = new_figure(3.4, title=title)
    panels = figure.subplots(1, len(experiments), sharey=True, squeeze=False)[0]
    for ax, (name, runs) in zip(panels, experiments.items(), strict=True):
        _by_copy(ax, len(runs), _panel_title(name, runs))
        draw_band(ax, runs)
    panels[0].set(ylabel="probability or area", ylim=(0, top))
    _key(panels[-1], "area S", "P(ABC)", loc="upper left")
    return figure


@styled
def fits(experiments: Mapping[str, pd.DataFrame], k: float, title: str) -> Figure:
    """kS + kS² over P(ABC) for each model and, below, the gap between them, magnified."""
    figure = new_figure(4.8, title=title)
    grid = figure.subplots(2, len(experiments), height_ratios=(2, 1), sharex=True, squeeze=False)
    for (above, below), (name, runs) in zip(grid.T, experiments.items(), strict=True):
        _by_copy(above, len(runs), _panel_title(name, runs))
        _by_copy(below, len(runs))
        draw_band(above, runs, k)
        below.plot(_gap(runs, k), color=RED, ms=1.3, **DOTS)
        below.axhline(0, color=INK, lw=1)
        above.set(xlabel="", ylim=(0, 0.2))
    grid[0, 0].set_ylabel("probability or area")
    grid[1, 0].set_ylabel("kS + kS² − P(ABC)")
    _key(grid[0, -1], "area S", "kS + kS²", "P(ABC)", loc="upper left")
    return figure


def draw_band(ax: Axes, runs: pd.DataFrame, k: float | None = None) -> None:
    """S, P(ABC) and, given k, kS + kS², for copies sorted by P(ABC)."""
    runs = runs.sort_values("abc", kind="stable")
    ax.plot(runs["area"].to_numpy(), color=CENTER, ms=1.3, **DOTS)
    if k is not None:
        ax.plot(venn.area_to_probability(runs["area"], k), color=RED, ms=2.6, **DOTS)
    ax.plot(runs["abc"].to_numpy(), color=INK, lw=1.4 if k is None else 0.8)


@styled
def ratio(p: np.ndarray, k: np.ndarray, ax: Axes | None = None) -> Axes:
    """The k that would be exact for three independent events, each of probability p."""
    ax = axes_or_new(ax, 3.3)
    ax.axhline(venn.PAPER_K, color=INK, ls="--", lw=1, label=f"the paper's k = {venn.PAPER_K}")
    ax.plot(p, k, color=BLUE, label="P(ABC) / (S + S²)")
    ax.set(xlabel="probability p of each event", ylabel="the k that would be exact")
    ax.set(xlim=(0, 1), ylim=(0.3, 1.5))
    ax.set_title("One k nearly serves for middling probabilities, and fails for rare events")
    ax.legend()
    return ax


@styled
def error_by_trials(errors: Mapping[str, pd.DataFrame]) -> Figure:
    """A panel for each model. Its table has a row for each number of trials, ending at ∞."""
    figure = new_figure(3.4, title="More trials remove the noise, but not the error of the method")
    panels = figure.subplots(1, len(errors), sharey=True, squeeze=False)[0]
    for ax, (name, table) in zip(panels, errors.items(), strict=True):
        for label, error in table.items():
            ax.loglog(error.iloc[:-1], "o-", ms=3, color=COLORS[str(label)], label=label)
            ax.axhline(error.iloc[-1], color=COLORS[str(label)], ls=":", lw=1)
        ax.set(xlabel="trials", ylim=(3e-7, 0.1), xticks=[1e2, 1e6, 1e10])
        ax.set_title(name, fontweight="normal", fontsize=9.5)
        _powers_of_ten(ax.xaxis, ax.yaxis)
    panels[0].set_ylabel("root-mean-square error")
    limit = Line2D([], [], color=GREY, ls=":", lw=1, label="limit for endless trials")
    handles = [*panels[0].get_legend_handles_labels()[0], limit]
    figure.legend(handles=handles, loc="outside lower center", ncols=3)
    return figure


@styled
def error_by_interaction(interaction: np.ndarray, errors: Mapping[str, np.ndarray]) -> Figure:
    """Each estimator's error in each copy, against what the pairs cannot see."""
    figure = new_figure(3.3, title="The error follows the one thing that pairs cannot show")
    panels = figure.subplots(1, len(errors), sharey=True, squeeze=False)[0]
    for ax, (label, error) in zip(panels, errors.items(), strict=True):
        ax.plot(interaction, error, color=COLORS[label], alpha=0.4, ms=1.3, **DOTS)
        ax.axhline(0, color=INK, lw=0.8)
        ax.set(xlabel="three-way interaction", xlim=(-12, 12), ylim=(-0.15, 0.15))
        ax.set_title(label, fontweight="normal")
    panels[0].set_ylabel("estimate − P(ABC)")
    return figure


def _gap(runs: pd.DataFrame, k: float) -> np.ndarray:
    runs = runs.sort_values("abc", kind="stable")
    return venn.area_to_probability(runs["area"], k) - runs["abc"].to_numpy()


def _panel_title(name: str, runs: pd.DataFrame) -> str:
    return f"{name}\n{runs['area'].isna().sum():,} of {len(runs):,} copies with no layout"


def _by_copy(ax: Axes, copies: int, title: str = "") -> None:
    ax.set(xlabel="copies, sorted by P(ABC)", xlim=(-0.01 * copies, 1.01 * copies))
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 4, 8, 10]))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.set_title(title, fontweight="normal", fontsize=9.5)


def _powers_of_ten(*axes: Axis) -> None:
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    for axis in axes:
        axis.set_major_formatter(lambda x, _: "10" + f"{np.log10(x):.0f}".translate(raised))
        axis.minorticks_off()


def _key(ax: Axes, *labels: str, loc: Any) -> None:
    lines = [Line2D([], [], color=COLORS[label], lw=3, label=label) for label in labels]
    ax.legend(handles=lines, loc=loc, ncols=3, handlelength=1, columnspacing=1, handletextpad=0.5)
