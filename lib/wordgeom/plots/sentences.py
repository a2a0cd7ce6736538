"""Estimates for real sentences. Tables have a column for each estimator."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from wordgeom.plots.panels.sentences import ESTIMATORS
from wordgeom.plots.style import (
    BLUE,
    INK,
    axes_or_new,
    new_figure,
    styled,
)


@styled
def sparsity(unseen: Mapping[int, float], ax: Axes | None = None) -> Axes:
    """The share of runs of n words in new text that the counted text never showed."""
    ax = axes_or_new(ax, 3.0)
    bars = ax.bar(list(unseen), list(unseen.values()), 0.65, color=BLUE)
    ax.bar_label(bars, fmt="{:.1%}", padding=2)
    ax.set(xlabel="words in a row", ylabel="never seen before", ylim=(0, 1.1), xticks=list(unseen))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_title("Most runs of three or more words are new")
    return ax


@styled
def decay(shares: Mapping[str, pd.DataFrame]) -> Figure:
    """The estimate over the truth, by number of events, in a panel for each probability."""
    figure = _panels(shares, "Repeating the Venn step multiplies its error", "events", sharey=True)
    figure.axes[0].set_ylabel("estimate ÷ truth")
    return figure


@styled
def deviances(tables: Mapping[str, pd.DataFrame], title: str) -> Figure:
    """Deviance by number of words, in a panel for each kind of set."""
    figure = _panels(tables, title, "words in the set")
    for ax, table in zip(figure.axes, tables.values(), strict=True):
        ax.set_yscale("log")
        top = 4 * table.median(axis=1).max()
        if table.max(axis=None) > 10 * top:  # one runaway would squash the other lines together
            ax.set_ylim(0.8 * table.min(axis=None), top)
            note = f"↑ to {table.max(axis=None):,.0f}"
            ax.text(0.98, 0.98, note, transform=ax.transAxes, ha="right", va="top")
        low, high = ax.get_ylim()
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        ax.yaxis.set_minor_formatter(NullFormatter())
    figure.axes[0].set_ylabel("deviance (lower is better)")
    return figure


@styled
def ranking(values: pd.Series, xlabel: str, title: str, ax: Axes | None = None) -> Axes:
    """A bar for each estimator, in the order given."""
    ax = axes_or_new(ax, 2.7)
    labels, colors, _ = zip(*(ESTIMATORS[name] for name in values.index), strict=True)
    ax.bar_label(ax.barh(labels, values, 0.65, color=colors), fmt="{:.2f}", padding=3)
    ax.invert_yaxis()
    ax.margins(x=0.08)
    ax.set_xlabel(xlabel)
    ax.set_title(title)
    return ax


@styled
def replacement(wins: pd.DataFrame, title: str, ax: Axes | None = None) -> Axes:
    """How often the real sentence wins, by its number of words."""
    ax = axes_or_new(ax, 3.4)
    ax.axhline(0.5, color=INK, ls=":", lw=1, label="guessing")
    _lines(ax, wins)
    ax.set(xlabel="different words in the sentence", ylabel="the real sentence wins")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    ax.set_title(title)
    return ax


def _panels(
    tables: Mapping[str, pd.DataFrame], title: str, xlabel: str, sharey: bool = False
) -> Figure:
    figure = new_figure(3.8, title=title)
    panels = figure.subplots(1, len(tables), sharey=sharey, squeeze=False)[0]
    for ax, (name, table) in zip(panels, tables.items(), strict=True):
        _lines(ax, table)
        ax.set_xlabel(xlabel)
        ax.set_title(name, fontweight="normal", fontsize=9.5)
    handles = panels[0].get_legend_handles_labels()[0]
    figure.legend(handles=handles, loc="outside lower center", ncols=3)
    return figure


def _lines(ax: Axes, table: pd.DataFrame) -> None:
    for name, values in table.items():
        label, color, marker = ESTIMATORS[str(name)]
        ax.plot(values, color=color, marker=marker, ms=4, lw=1.4, label=label)
    ax.set_xticks(table.index)
