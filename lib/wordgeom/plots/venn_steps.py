"""The paper's construction, step by step, for a centre that is bounded by three arcs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordgeom import venn
from wordgeom.plots.style import CENTER, EVENTS, GREY, INK, RED, axes_or_new, new_figure, styled
from wordgeom.plots.venn import MIDDLE, ON_WHITE, Six, draw_circles, look_at

NAMES = ("A", "B", "C", "Q₁", "Q₂", "Q₃")
ENDS = ([2, 0], [0, 1], [1, 2])  # the corners between which the arcs of A, B and C run


@styled
def distances(six: Six, guesses: Sequence[float]) -> Figure:
    """The triangle of centres, and bisection's `guesses` at the distance from A to B."""
    figure = new_figure(3.7, title="Each overlap fixes one distance, which bisection finds")
    left, right = figure.subplots(1, 2, width_ratios=(1.25, 1))
    layout, _ = _construction(left, six, NAMES[:3])
    left.fill(*layout.centers.T, fill=False, ec=INK, lw=1.4, zorder=3)
    for name, pair in zip("rst", ([0, 1], [0, 2], [1, 2]), strict=True):
        middle = layout.centers[pair].mean(axis=0)
        left.text(*middle, name, style="italic", fontsize=11, zorder=4, **ON_WHITE)

    a, b, _ = layout.radii
    d = np.linspace(0, 1.08 * (a + b), 300)
    right.plot(d, venn.lens_area(a, b, d), color=GREY)
    right.axhline(six[3], color=INK, ls=":", lw=1)
    right.annotate("P(AB)", (0, six[3]), (4, 4), textcoords="offset points")
    right.plot(guesses, venn.lens_area(a, b, guesses), "o", color=RED, ms=4, label="guesses")
    for n, guess in enumerate(guesses[:3], 1):
        xy = guess, venn.lens_area(a, b, guess)
        right.annotate(str(n), xy, (4, 4), textcoords="offset points", color=RED)
    right.set(xlabel="distance r from A to B", ylabel="overlap of circles A and B", xlim=(0, d[-1]))
    right.legend()
    return figure


@styled
def angles(six: Six) -> Figure:
    """The angles θ₁, θ₂ and θ₃ under which the middle of each circle sees its arc."""
    figure = new_figure(3.1, title="Each circle gives the centre one arc, with one angle")
    for i, ax in enumerate(figure.subplots(1, 3)):
        layout, corners = _construction(ax, six, ["ABC"[i], *(NAMES[3 + j] for j in ENDS[i])])
        xy, radius, color = layout.centers[i], layout.radii[i], EVENTS[i]
        first, second = corners[ENDS[i]]
        ax.plot(*np.array([first, xy, second]).T, color=INK, lw=1.1)
        ax.plot(*_arc(xy, radius, first, second).T, color=color, lw=4, solid_capstyle="butt")
        _mark_angle(ax, xy, 0.4 * radius, first, second, color)
        ax.set_title(f"θ{'₁₂₃'[i]}, at {NAMES[i]}", loc="center", fontweight="normal")
        look_at(ax, np.concatenate([layout.centers, corners]), 0.2)
    return figure


@styled
def angle_sum(six: Six) -> Figure:
    """θ₁ from three angles at A, each in a triangle whose sides are known."""
    figure = new_figure(2.5, title="θ₁ is two known angles, less the angle that they span")
    panels = (
        ("∠CAQ₃", ["Q₃", "A", "C"], EVENTS[2]),
        ("+  ∠BAQ₁", ["B", "A", "Q₁"], EVENTS[1]),
        ("−  ∠BAC", ["B", "A", "C"], GREY),
        ("=  θ₁", ["Q₃", "A", "Q₁"], EVENTS[0]),
    )
    for ax, (title, names, color) in zip(figure.subplots(1, 4), panels, strict=True):
        layout, corners = _construction(ax, six, names)
        points = np.concatenate([layout.centers, corners])
        first, a, second = triangle = points[[NAMES.index(name) for name in names]]
        ax.fill(*triangle.T, fill=False, ec=INK, lw=1.1, zorder=3)
        _mark_angle(ax, a, 0.45 * layout.radii[0], first, second, color)
        look_at(ax, points, 0.24)
        ax.set_title(title, loc="center", fontweight="normal")
    return figure


@styled
def segments(six: Six, ax: Axes | None = None) -> Axes:
    """The centre, cut into three circular segments and a triangle."""
    ax = axes_or_new(ax, 4.2, 5.6)
    layout, corners = _construction(ax, six, NAMES[3:])
    ax.fill(*corners.T, fc=(CENTER, 0.45), ec=INK, lw=1)
    ax.annotate("triangle\nQ₁Q₂Q₃", tuple(corners.mean(axis=0)), **MIDDLE)
    for xy, radius, ends, color, name in zip(
        layout.centers, layout.radii, ENDS, EVENTS, ("S₁", "S₂", "S₃"), strict=True
    ):
        arc = _arc(xy, radius, *corners[ends])
        ax.fill(*arc.T, fc=(color, 0.5), lw=0)
        _label(ax, name, arc[len(arc) // 2], xy, fontweight="bold")
    look_at(ax, corners, 0.2)
    ax.set_title("The centre is three segments and a triangle")
    return ax


def _construction(ax: Axes, six: Six, named: Sequence[str]) -> tuple[venn.Layout, np.ndarray]:
    """Draw pale circles and named points. Returns the layout and the corners Q₁, Q₂, Q₃."""
    if (shape := venn.center_shape(*six)) != "three arcs":
        raise ValueError(f"The paper's construction needs a centre of three arcs, not “{shape}”.")
    layout = venn.layout(*six)
    draw_circles(ax, layout, tint=0.04)
    for circle in ax.patches:
        circle.set_linewidth(0.8)
    z, radii = layout.centers @ [1, 1j], layout.radii
    way = np.roll(z, -1) - z
    turn = np.arccos((radii**2 + abs(way) ** 2 - np.roll(radii, -1) ** 2) / (2 * radii * abs(way)))
    q = z + radii * np.exp(1j * (np.angle(way) + turn))
    corners = np.c_[q.real, q.imag]
    for point, name in zip([*layout.centers, *corners], NAMES, strict=True):
        if name in named:
            ax.plot(*point, "o", color=INK, ms=3.5, zorder=5)
            _label(ax, name, point, corners.mean(axis=0))
    return layout, corners


def _label(ax: Axes, text: str, point: np.ndarray, away_from: np.ndarray, **style: Any) -> None:
    way = (point - away_from) / np.linalg.norm(point - away_from)
    ax.annotate(text, tuple(point), 12 * way, textcoords="offset points", **MIDDLE, **style)


def _arc(xy: np.ndarray, radius: float, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Points anticlockwise round `xy`, from the direction of `first` to that of `second`."""
    start, end = np.angle((np.array([first, second]) - xy) @ [1, 1j])
    turn = start + np.linspace(0, (end - start) % (2 * np.pi), 61)
    return xy + radius * np.c_[np.cos(turn), np.sin(turn)]


def _mark_angle(
    ax: Axes, xy: np.ndarray, radius: float, first: np.ndarray, second: np.ndarray, color: str
) -> None:
    arc = _arc(xy, radius, first, second)
    ax.fill(*np.vstack([xy, arc]).T, fc=(color, 0.65), lw=0)
