"""Drawings of a hypothesis against the span of a text."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from wordgeom.entailment.projection import Projection, WordFit
from wordgeom.plots.axes_pen import AxesPen
from wordgeom.plots.marks import clipped, right_angle, wrapped
from wordgeom.plots.style import (
    DOES_NOT_ENTAIL,
    ENTAILS,
    FAINT,
    GREY,
    HYPOTHESIS,
    INK,
    PARALLEL,
    PERPENDICULAR,
    SPAN,
    axes_or_new,
    new_figure,
    styled,
)

WORD_ROWS = 8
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
def word_bars(fits: Sequence[WordFit], ax: Axes | None = None) -> Axes:
    """How much of each of the hypothesis's first words lies inside the span, and thanks to what."""
    ax = axes_or_new(ax, 3.2, 3.6)
    fits = fits[:WORD_ROWS]
    ax.set(xlim=(0, 1), ylim=(max(len(fits), 5) - 0.7, -0.75))
    ax.set_axis_off()
    rows, inside = np.arange(len(fits)), [fit.inside for fit in fits]
    ax.hlines(rows, 0, 1, color="#F4D7BF", lw=6)
    ax.hlines(rows, 0, inside, color=PARALLEL, lw=6)
    lift: dict[str, Any] = {"textcoords": "offset points", "xytext": (0, 5.5)}
    for row, (word, share, sources) in enumerate(fits):
        helpers = [source for source in sources if source != word][:2]
        text = clipped(f"{word} ← {', '.join(helpers)}" if helpers else word, 29)
        ax.annotate(text, (0, row), size=8.5, **lift)
        ax.annotate(f"{share:.0%}", (1, row), size=8.5, ha="right", color=GREY, **lift)
    return ax


@styled
def cloud(metrics: pd.DataFrame, labels: ArrayLike, ax: Axes | None = None) -> Axes:
    """Every pair by its two basis metrics."""
    ax = axes_or_new(ax, 3.8)
    for kind, name, color, marker in _KINDS:
        x, y = metrics[np.asarray(labels) == kind][
            ["perpendicular_length", "parallel_cosine"]
        ].T.values
        ax.plot(x, y, marker, color=color, ms=3, mew=0, alpha=0.6, label=name)
    ax.set(xlabel="perpendicular length", ylabel="parallel cosine", ylim=(-0.2, 1.05))
    ax.set_yticks([0, 0.5, 1])
    ax.legend(
        loc="lower center",
        ncols=2,
        fontsize=8,
        markerscale=1.8,
        borderaxespad=0,
        columnspacing=0.4,
        handletextpad=0,
        handlelength=1.4,
        borderpad=0.2,
    )
    return ax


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


@styled
def panels(metrics: pd.DataFrame, labels: ArrayLike) -> Figure:
    """The backdrop of `pair`: two empty panels, and the cloud of other pairs."""
    figure = new_figure(3.5)
    figure.set_layout_engine("none")
    boxes = ((0.005, 0.02, 0.29, 0.7), (0.315, 0.03, 0.3, 0.69), (0.71, 0.135, 0.268, 0.585))
    for box in boxes:
        figure.add_axes(box)
    for ax in figure.axes[:2]:
        ax.set_axis_off()
    cloud(metrics, labels, figure.axes[2])
    scored = metrics["parallel_cosine"].notna().sum()
    names = ("The triangle, to scale", "Each word's share inside", f"★ among {scored} RTE pairs")
    for x, name in zip((0.015, 0.315, 0.665), names, strict=True):
        figure.text(x, 0.75, name, weight="bold")
    return figure


@styled
def pair(p: Projection, probability: float, texts: tuple[str, str], figure: Figure) -> Figure:
    """One pair on `panels`: its texts and numbers, triangle, words and place in the cloud."""
    left, middle, right = figure.axes
    for y, role, text in zip((0.945, 0.89), ("Text", "Hypothesis"), texts, strict=True):
        figure.text(0.015, y, role, color=GREY)
        figure.text(0.125, y, clipped(text, 88))
    triangle(p, left)
    if p.reason:
        return figure
    chance = f"{probability:.2f}" if np.isfinite(probability) else "unknown"
    for x, text, color in (
        (0.015, f"perpendicular length {p.perpendicular_length:.3f}", PERPENDICULAR),
        (0.315, f"parallel cosine {p.parallel_cosine:.3f}", PARALLEL),
        (0.545, f"cosine {p.cosine:.3f}", INK),
        (0.71, f"P(entails) {chance}", ENTAILS),
    ):
        figure.text(x, 0.825, text, color=color, weight="bold")
    word_bars(p.word_fits(WORD_ROWS), middle)
    edge = right.get_xlim()[1]  # a pair beyond all the others points off the edge
    marker = "*" if p.perpendicular_length <= edge else ">"
    point = (min(p.perpendicular_length, edge), p.parallel_cosine)
    right.plot(*point, marker, color=INK, mec="white", ms=15, clip_on=False)
    return figure
