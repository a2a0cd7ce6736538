"""Marks painted by matplotlib."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch
from numpy.typing import ArrayLike

from wordgeom.plots.colors import INK

POINTS = 0.8  # to a pixel


class AxesPen:
    """A `Pen` that draws on axes, in their data coordinates."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax

    def line(self, points: ArrayLike, color: str, width: float = 1.5, dashed: bool = False) -> None:
        self.ax.plot(
            *np.transpose(points), color=color, lw=POINTS * width, ls="--" if dashed else "-"
        )

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, width: float = 2.75) -> None:
        (x0, y0), (x1, y1) = np.asarray(start), np.asarray(end)
        if np.hypot(x1 - x0, y1 - y0) > 1e-3:
            style: dict[str, Any] = {"shrinkA": 0, "shrinkB": 0, "mutation_scale": 13, "zorder": 3}
            style |= {"arrowstyle": "-|>", "color": color, "lw": POINTS * width}
            self.ax.add_artist(FancyArrowPatch((x0, y0), (x1, y1), **style))

    def polygon(self, points: ArrayLike, color: str, opacity: float = 1) -> None:
        self.ax.fill(*np.transpose(points), color=color, alpha=opacity, lw=0, zorder=1.5)

    def circle(self, center: ArrayLike, radius: float, color: str, tint: float = 0.1) -> None:
        x, y = np.asarray(center)
        self.ax.add_artist(Circle((x, y), radius, fc=(color, tint), ec="none"))
        self.ax.add_artist(Circle((x, y), radius, fill=False, ec=color, lw=1.6, zorder=2))

    def label(
        self,
        point: ArrayLike,
        text: str,
        color: str = INK,
        way: ArrayLike = (0, 0),
        bold: bool = False,
    ) -> None:
        (x, y), (right, up) = np.asarray(point), np.asarray(way)
        self.ax.annotate(
            text,
            (x, y),
            (4 * right, 4 * up),
            textcoords="offset points",
            color=color,
            weight="bold" if bold else "normal",
            ha=("center", "left", "right")[int(np.sign(right))],
            va=("center", "bottom", "top")[int(np.sign(up))],
        )
