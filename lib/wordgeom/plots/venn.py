"""Venn diagrams to scale. `six` is always (a, b, c, ab, ac, bc)."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Ellipse

from wordgeom import venn
from wordgeom.plots.style import (
    BLUE,
    CENTER,
    EVENTS,
    FAINT,
    GREY,
    INK,
    ORANGE,
    RED,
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
    draw_circles(ax, layout)
    outline = center_outline(layout)
    if len(outline):
        ax.fill(*outline.T, color=CENTER, lw=0, zorder=1.5)
        ax.annotate(center, tuple(outline.mean(axis=0)), fontweight="bold", **MIDDLE)
    corners = ((-0.8, -0.6, "right", "top"), (0.8, -0.6, "left", "top"), (0, 1, "center", "bottom"))
    for name, radius, xy, color, (*way, ha, va) in zip(
        names, *layout, EVENTS, corners, strict=False
    ):
        style: dict[str, Any] = {"color": color, "fontweight": "bold", "ha": ha, "va": va}
        outward = np.array(way)
        ax.annotate(name, xy + radius * outward, 3 * outward, textcoords="offset points", **style)
    if title:
        ax.set_title(title)
    return ax


def draw_circles(ax: Axes, layout: venn.Layout, tint: float = 0.1) -> None:
    """The circles alone, filling axes that are switched off."""
    for radius, xy, color in zip(*layout, EVENTS, strict=True):
        ax.add_artist(Circle(xy, radius, fc=(color, tint), ec="none"))
        ax.add_artist(Circle(xy, radius, fill=False, ec=color, lw=1.6, zorder=2))
    reach = layout.radii[:, None]
    look_at(ax, np.concatenate([layout.centers - reach, layout.centers + reach]), 0.08)


def look_at(ax: Axes, points: np.ndarray, margin: float) -> None:
    """Show these points (n, 2) in the middle of the axes, with equal scales and no frame."""
    low, high = points.min(axis=0), points.max(axis=0)
    shape = np.array([ax.get_box_aspect() or 1.0] * 2) ** [-1, 0]
    half = shape * (((high - low) / shape).max() or 1.0) * (0.5 + margin)
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()


def center_outline(layout: venn.Layout) -> np.ndarray:
    """Points (n, 2) round the shared region, found in vertical slices; none if it is empty."""
    radii, (x, y) = layout.radii[:, None], layout.centers.T[..., None]
    left, right = (x - radii).max(), (x + radii).min()
    t = (left + right) / 2 - (right - left) / 2 * np.cos(np.linspace(0, np.pi, 800))
    half = np.sqrt(np.maximum(radii**2 - (t - x) ** 2, 0))
    bottom, top = (y - half).max(axis=0), (y + half).min(axis=0)
    inside = (bottom <= top) & (left < right)
    return np.concatenate([np.c_[t, bottom][inside], np.c_[t, top][inside][::-1]])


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


@styled
def estimates_backdrop() -> Figure:
    """Two empty panels, for `diagram` and `against_range`."""
    figure = new_figure(3.3)
    figure.set_layout_engine("none")
    figure.add_axes((0.01, 0.02, 0.47, 0.88)).set_box_aspect(0.813)
    figure.add_axes((0.52, 0.02, 0.46, 0.88))
    for ax, title in zip(figure.axes, ("Circles to scale", "What could P(ABC) be?"), strict=True):
        ax.set_title(title)
        ax.set_axis_off()
    return figure


@styled
def against_range(six: Six, ax: Axes | None = None) -> Axes:
    """S, the paper's estimate and maximum entropy, as bars across the possible range."""
    ax = axes_or_new(ax, 3.0, 4.0)
    low, high = np.round(venn.bounds(*six), 15)  # no 1e-17 in place of 0
    area = venn.center_area(*six)
    bars = (
        ("area S", area, CENTER),
        (f"kS + kS², k = {venn.PAPER_K}", venn.area_to_probability(area), RED),
        ("maximum entropy", venn.max_entropy(*six), BLUE),
    )
    end = 1.2 * np.nanmax([high, *(value for _, value, _ in bars)]) or 1.0
    ax.fill([low, high, high, low], [3.2, 3.2, 0, 0], fc=FAINT, ec="#BBBBBB", clip_on=False)
    for y, (label, value, color) in enumerate(bars):
        ax.plot([0, value], [y + 0.72] * 2, color=color, lw=13, solid_capstyle="butt")
        ax.text(0.015 * end, y + 0.47, f"{label}:  {value:.3g}")
    ax.plot([0, 0], [0, 3.2], color=GREY, lw=1, clip_on=False)
    text = f"{low:.3g} to {high:.3g}" if high - low > 1e-12 else f"exactly {high:.3g}"
    ax.text(0, 3.5, f"possible range (grey):  {text}", va="center")
    ax.set(xlim=(0, end), ylim=(3.8, -0.1))
    ax.set_axis_off()
    return ax
