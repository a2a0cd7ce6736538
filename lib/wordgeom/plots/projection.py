"""Drawings of a hypothesis against the span of a text."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from wordgeom.entailment.projection import Projection
from wordgeom.plots.axes_pen import AxesPen
from wordgeom.plots.marks import clipped, right_angle, wrapped
from wordgeom.plots.style import (
    DOES_NOT_ENTAIL,
    ENTAILS,
    FAINT,
    GREY,
    HYPOTHESIS,
    PARALLEL,
    PERPENDICULAR,
    SPAN,
    axes_or_new,
    new_figure,
    styled,
)

_KINDS = ((True, "entailed", ENTAILS, "o"), (False, "not entailed", DOES_NOT_ENTAIL, "^"))


@styled
def triangle(p: Projection, ax: Axes | None = None) -> Axes:
    """The right triangle to scale, with the hypothesis drawn at length 1."""
    ax = axes_or_new(ax, 3.2, 3.6)
    ax.set(xlim=(-0.08, 1.3), ylim=(-0.34, 1.08), aspect="equal")
    ax.set_axis_off()
    if p.reason:
        ax.text(0.6, 0.4, wrapped(p.reason, 26, 6), ha="center", va="center", color=GREY)
        return ax
    turn = np.linspace(0, np.pi / 2, 40)
    ax.plot(np.cos(turn), np.sin(turn), color=FAINT, lw=1)
    ax.plot([-0.05, 1.25], [0, 0], color=SPAN, lw=6, solid_capstyle="butt", zorder=1)
    x, y = p.parallel_cosine, np.sqrt(1 - p.parallel_cosine**2)
    origin, foot, tip = np.array([[0, 0], [x, 0], [x, y]])
    ax.plot(*right_angle(foot, origin, tip, 0.06).T, color=GREY, lw=1)
    AxesPen(ax).arrow(origin, foot, PARALLEL)
    AxesPen(ax).arrow(foot, tip, PERPENDICULAR)
    AxesPen(ax).arrow(origin, tip, HYPOTHESIS)
    angle = np.arctan2(y, x)
    along = {"rotation": np.degrees(angle), "rotation_mode": "anchor", "va": "bottom"}
    ax.text(x / 2 - 0.03 * y, y / 2 + 0.03 * x, "hypothesis", ha="center", **along)
    new = f"new\n{p.perpendicular_length:.2f}"
    ax.text(x + 0.05, max(y / 2, 0.14), new, color=PERPENDICULAR, va="center")
    ax.text(0, -0.07, f"inside {p.parallel_length:.2f}", color=PARALLEL, va="top")
    rank, dims = p.rank, p.text.vectors.shape[1]
    ax.text(0, -0.21, f"span: {rank} of {dims} dimensions", color=GREY, va="top")
    return ax


@styled
def triangles(examples: Mapping[str, Projection], title: str, text: str = "") -> Figure:
    """Triangles side by side. `text` is named below them, if they share one."""
    figure = new_figure(3.55 + 0.2 * bool(text), title=title)
    note = "Each hypothesis is drawn at the same length, so compare the angles."
    note = f"The text: “{clipped(text, 80)}”\n{note}" if text else note
    figure.supxlabel(note, x=0.01, ha="left", size=9.5, linespacing=1.5)
    axes = figure.subplots(1, len(examples), squeeze=False)[0]
    for ax, (name, p) in zip(axes, examples.items(), strict=True):
        triangle(p, ax).set_title(name, fontweight="normal", size=9.5)
    return figure


@styled
def distributions(metrics: pd.DataFrame, labels: ArrayLike, title: str) -> Figure:
    """A histogram of each metric for entailed pairs, and one for the rest."""
    figure = new_figure(3.1, title=title)
    axes = figure.subplots(1, metrics.shape[1], sharey=True, squeeze=False)[0]
    for ax, (name, values) in zip(axes, metrics.items(), strict=True):
        edges = np.histogram_bin_edges(values.dropna(), 16)
        for kind, label, color, _ in _KINDS:
            part = values[np.asarray(labels) == kind].dropna()
            heights = np.histogram(part, edges)[0]
            ax.stairs(
                heights,
                edges,
                fill=kind,
                color=color,
                alpha=0.45 if kind else 1,
                lw=0 if kind else 1.8,
                label=label,
            )
            ax.plot(
                part.mean(),
                1.02,
                "v",
                color=color,
                transform=ax.get_xaxis_transform(),
                clip_on=False,
            )
        ax.set_xlabel(str(name).replace("_", " "))
    axes[0].set_ylabel("pairs (▼ marks each mean)")
    axes[0].legend(loc="upper left", bbox_to_anchor=(0, 0.95))
    return figure
