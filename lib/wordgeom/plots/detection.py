"""Drawings of yes-or-no answers: the ROC curve, d′, the confusion matrix."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from wordgeom.entailment.detection import Confusion
from wordgeom.plots.style import (
    DOES_NOT_ENTAIL,
    ENTAILS,
    GREEN,
    GREY,
    INK,
    ORANGE,
    OURS,
    PUBLISHED,
    PURPLE,
    axes_or_new,
    new_figure,
    styled,
)

_NORMAL = NormalDist()


@styled
def roc(
    curves: Mapping[str, pd.DataFrame],
    title: str = "",
    ours: Confusion | None = None,
    published: Confusion | None = None,
    ax: Axes | None = None,
) -> Axes:
    """ROC curves, with our answers at the threshold 0.5 and the paper's as points."""
    legend = ax is None or len(curves) > 1
    ax = axes_or_new(ax, 4.3)
    ax.plot([0, 1], [0, 1], color=GREY, lw=0.8, ls=":", label="chance")
    looks = zip((OURS, ORANGE, GREEN, PURPLE), ("-", "--", "-.", ":"), strict=True)
    for (name, curve), (color, style) in zip(curves.items(), looks, strict=False):
        ax.plot(curve["false_alarm_rate"], curve["hit_rate"], color=color, ls=style, label=name)
    if published:
        z = np.linspace(-4, 4, 161)
        false_alarms, hits = (np.vectorize(_NORMAL.cdf)(z + d) for d in (0, published.d_prime))
        label = f"two bells at d′ = {published.d_prime:.2f}"
        ax.plot(false_alarms, hits, color=PUBLISHED, lw=1, ls="--", label=label)
    for table, marker, color, name in (
        (ours, "o", OURS, "ours"),
        (published, "D", PUBLISHED, "published"),
    ):
        if table:
            point = (table.false_alarm_rate, table.hit_rate)
            ax.plot(*point, marker, color=color, mec="white", ms=9, label=f"{name}, at P > 0.5")
    ax.set(xlabel="false-alarm rate", ylabel="hit rate", xlim=(0, 1), ylim=(0, 1), aspect="equal")
    if legend:
        ax.legend(loc="center left", bbox_to_anchor=(1.03, 0.5))
    ax.set_title(title)
    return ax


@styled
def bell_axes(ax: Axes | None = None) -> Axes:
    ax = axes_or_new(ax, 2.9)
    ax.set(xlim=(-3.2, 3.8), ylim=(0, 0.56), yticks=[], xlabel="evidence, in standard deviations")
    ax.spines["left"].set_visible(False)
    return ax


@styled
def bells(table: Confusion, ax: Axes | None = None) -> Axes:
    """The two bells, d′ apart, and the threshold that would give these hits and false alarms."""
    alone, d = ax is None, table.d_prime
    ax = ax or bell_axes()
    cut = -_NORMAL.inv_cdf(min(max(table.false_alarm_rate, 1e-3), 1 - 1e-3))
    x, tail = np.linspace(-3.2, 3.8, 141), np.linspace(cut, 3.8, 80)
    for mean, color, style, name in (
        (0, DOES_NOT_ENTAIL, "--", f"not entailed: {table.false_alarm_rate:.0%} false alarms"),
        (d, ENTAILS, "-", f"entailed: {table.hit_rate:.0%} hits"),
    ):
        ax.plot(x, _bell(x - mean), color=color, ls=style, label=name)
        ax.fill_between(tail, _bell(tail - mean), color=color, alpha=0.2, lw=0)
    ax.plot([cut, cut], [0, 0.41], color=INK, lw=1.2)
    ax.plot([0, d], [0.45, 0.45], "|-", color=INK, lw=1.2)
    ax.text(d / 2, 0.48, f"d′ = {d:.2f}", ha="center", weight="bold")
    if alone:
        ax.text(cut + 0.06, 0.02, "say “true” →")
        ax.legend(loc="upper right")
        ax.set_title(f"At d′ = {d:.2f} the two kinds of pair are barely apart")
    return ax


@styled
def confusion(table: Confusion, ax: Axes | None = None) -> Axes:
    ax = ax or _confusion_axes(axes_or_new(None, 2.8, 3.2))
    cells = zip(table, Confusion._fields, ((0, 0), (0, 1), (1, 0), (1, 1)), strict=True)
    for count, name, (x, y) in cells:
        color, share = (DOES_NOT_ENTAIL if x else ENTAILS), count / sum(table)
        ax.add_artist(
            Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, fc=color, alpha=min(0.05 + share, 1))
        )
        ax.text(x, y, str(count), ha="center", va="bottom", size=14, weight="bold")
        ax.text(x, y + 0.08, name.replace("_", "\n"), ha="center", va="top", size=8.5)
    return ax


@styled
def threshold_panels(curve: pd.DataFrame) -> Figure:
    """The backdrop of `at_threshold`."""
    figure = new_figure(2.8)
    left, middle, right = figure.subplots(1, 3, subplot_kw={"box_aspect": 1})
    roc({"": curve}, "ROC curve", ax=left)
    _confusion_axes(middle).set_title("Confusion matrix")
    for ax in (left, middle):
        ax.set_aspect("auto")  # the boxes are square already
    bell_axes(right).set(xlabel="evidence")
    right.set_title("Two bells")
    return figure


@styled
def at_threshold(table: Confusion, figure: Figure) -> Figure:
    left, middle, right = figure.axes
    point = (table.false_alarm_rate, table.hit_rate)
    left.plot(*point, "o", color=INK, mec="white", ms=10, clip_on=False)
    confusion(table, middle)
    bells(table, right)
    return figure


@styled
def f_measure_misleads(tables: Mapping[str, Confusion]) -> Figure:
    figure = new_figure(2.3, title="F-measure rewards saying “true” every time; d′ does not")
    axes = figure.subplots(1, 2, sharey=True)
    for ax, field, name in zip(axes, ("f_measure", "d_prime"), ("F-measure", "d′"), strict=True):
        values = [round(getattr(table, field), 2) + 0.0 for table in tables.values()]
        ax.bar_label(ax.barh(list(tables), values, 0.6, color=OURS), fmt="%.2f", padding=3)
        ax.set(xlabel=name, xmargin=0.15)
    axes[0].invert_yaxis()
    return figure


def _confusion_axes(ax: Axes) -> Axes:
    ax.set(
        xlim=(-0.5, 1.5), ylim=(1.5, -0.5), aspect="equal", xlabel="observed", ylabel="predicted"
    )
    ax.set_xticks([0, 1], ["true", "false"])
    ax.set_yticks([0, 1], ["true", "false"], rotation=90, va="center")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def _bell(x: np.ndarray) -> np.ndarray:
    return np.exp(-x * x / 2) / np.sqrt(2 * np.pi)
