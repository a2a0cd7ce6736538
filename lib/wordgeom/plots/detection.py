"""Drawings of yes-or-no answers: the ROC curve, d′, the confusion matrix."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordgeom.entailment.detection import Confusion
from wordgeom.plots.axes_pen import AxesPen
from wordgeom.plots.panels import detection as panel
from wordgeom.plots.style import (
    GREEN,
    GREY,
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
def bells(table: Confusion, ax: Axes | None = None) -> Axes:
    """The two bells, d′ apart, and the threshold that would give these hits and false alarms."""
    ax, d = axes_or_new(ax, 2.9), table.d_prime
    panel.bells(AxesPen(ax), table, middle=d / 2)
    ax.set(xlim=(d / 2 - panel.REACH, d / 2 + panel.REACH), ylim=(0, 0.56), yticks=[])
    ax.set_xlabel("evidence, in standard deviations")
    ax.text(d / 2 + panel.cut(table) + 0.06, 0.02, "say “true” →")
    ax.spines["left"].set_visible(False)
    ax.legend(ax.lines[:2], panel.key(table), loc="upper right")
    ax.set_title(f"At d′ = {d:.2f} the two kinds of pair {'are barely apart' if d < 1 else 'part'}")
    return ax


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
