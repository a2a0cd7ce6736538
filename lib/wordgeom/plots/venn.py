"""Venn diagrams to scale. `six` is always (a, b, c, ab, ac, bc)."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Ellipse

from wordgeom import venn
from wordgeom.plots.axes_pen import AxesPen
from wordgeom.plots.panels import venn as panel
from wordgeom.plots.style import (
    BLUE,
    EVENTS,
    FAINT,
    GREY,
    INK,
    ORANGE,
    axes_or_new,
    new_figure,
    styled,
)

Six = Sequence[float]
MIDDLE: dict[str, Any] = {"ha": "center", "va": "center"}
ON_WHITE: dict[str, Any] = MIDDLE | {"bbox": {"boxstyle": "round", "fc": "white", "ec": "none"}}


@styled
def diagram(
    six: Six,
    ax: Axes | None = None,
    *,
    names: Sequence[str] = ("A", "B", "C"),
    center: str = "",
    title: str = "",
) -> Axes:
    """The three circles with their centre shaded; `center` is a label to write on it."""
    ax = axes_or_new(ax, 3.9, 5.2)
    layout = venn.layout(*six)
    panel.diagram(AxesPen(ax), layout, names, center)
    look_at(ax, panel.corners(layout), 0.08)
    if title:
        ax.set_title(title)
    return ax


def draw_circles(ax: Axes, layout: venn.Layout, tint: float = 0.1) -> None:
    """The circles alone, filling axes that are switched off."""
    panel.circles(AxesPen(ax), layout, tint)
    look_at(ax, panel.corners(layout), 0.08)


def look_at(ax: Axes, points: np.ndarray, margin: float) -> None:
    """Show these points (n, 2) in the middle of the axes, with equal scales and no frame."""
    low, high = points.min(axis=0), points.max(axis=0)
    shape = np.array([ax.get_box_aspect() or 1.0] * 2) ** [-1, 0]
    half = shape * (((high - low) / shape).max() or 1.0) * (0.5 + margin)
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()


@styled
def word_network(
    words: Sequence[str], table: np.ndarray, active: int, ax: Axes | None = None
) -> Axes:
    """Words joined where they meet 3 times as often as by chance; the first `active` are lit."""
    ax = axes_or_new(ax, 4.3)
    lift = table / np.outer(table.diagonal(), table.diagonal())
    # All on one oval, so that no edge passes behind a word; the sentence is at its left end.
    turn = np.radians(
        np.r_[np.linspace(120, 240, active), np.linspace(-85, 85, len(words) - active)]
    )
    xy = np.c_[1.7 * np.cos(turn), np.sin(turn)]
    for i, j in itertools.combinations(range(len(words)), 2):
        if lift[i, j] >= 3:
            color, width = BLUE if j < active else "#BBBBBB", np.sqrt(lift[i, j]) / 2
            ax.plot(*xy[[i, j]].T, color=color, lw=width, zorder=1 + (j < active))
    for i, word in enumerate(words):
        box = {"boxstyle": "round,pad=0.4", "fc": BLUE if i < active else FAINT, "ec": "none"}
        ax.annotate(word, xy[i], color="white" if i < active else INK, bbox=box, **MIDDLE)
    ax.add_patch(Ellipse((-1.15, 0), 1.75, 2.3, fill=False, ec=INK, ls="--"))
    ax.set(xlim=(-2.15, 2.05), ylim=(-1.2, 1.2), aspect="equal")
    ax.set_title("A sentence is a group of words that light up together in a network")
    ax.set_axis_off()
    return ax


@styled
def network_and_sets(six: Six, names: Sequence[str] = ("A", "B", "C")) -> Figure:
    """Three words drawn twice: as dots and edges, and as circles and overlaps."""
    figure = new_figure(3.6, title="The same six numbers, as a network and as sets")
    left, right = figure.subplots(1, 2)
    xy = np.array([[0, 0], [1, 0], [0.5, 0.87]])
    for pair, p in zip(itertools.combinations(range(3), 2), six[3:], strict=True):
        ends = xy[list(pair)]
        left.plot(*ends.T, color=GREY, lw=6 * p / max(six[3:]), zorder=1)
        left.text(*ends.mean(axis=0), f"{p:.2f}", **ON_WHITE)
    for point, name, p, color in zip(xy, names, six[:3], EVENTS, strict=True):
        left.add_patch(Circle(point, 0.17, fc="white", ec=color, lw=2.2, zorder=2))
        left.text(*point, f"{name}\n{p:.2f}", **MIDDLE)
    look_at(left, xy, 0.25)
    diagram(six, right, names=names)
    return figure


@styled
def shapes(examples: Mapping[str, Six], shares: Mapping[str, float]) -> Figure:
    """An example of each shape of centre, with the share of draws that have it."""
    figure = new_figure(2.3, title="The centre is not always bounded by three arcs")
    for ax, (shape, six) in zip(figure.subplots(1, len(examples)), examples.items(), strict=True):
        diagram(six, ax, names=())
        ax.set_title(
            f"{shape}\n{shares.get(shape, 0):.1%} of draws", fontweight="normal", loc="center"
        )
    return figure


@styled
def xor(coins: np.ndarray, parity: np.ndarray) -> Figure:
    """Two distributions (8,) on the outcomes, beside the one diagram that they share."""
    figure = new_figure(3.3, title="Two different worlds have the same diagram")
    left, right = figure.subplots(1, 2, width_ratios=(1, 1.8))
    diagram([venn.frequencies(coins)[name] for name in venn.SIX], left, center="S")
    x = np.arange(8)
    right.bar(x - 0.19, coins, 0.36, color=BLUE, label="three fair coins")
    right.bar(x + 0.19, parity, 0.36, color=ORANGE, label="two coins and their XOR")
    right.text(7.19, 0.004, "0", ha="center")
    right.set_xticks(x, ["".join(map(str, outcome)) for outcome in venn.OUTCOMES])
    right.set(xlabel="outcome (A, B, C)", ylabel="probability", ylim=(0, 0.31))
    right.legend(ncols=2, loc="upper center", columnspacing=1)
    return figure
