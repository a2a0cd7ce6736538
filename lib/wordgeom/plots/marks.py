"""Small marks that several drawings share."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from numpy.typing import ArrayLike


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, color: str, width: float = 2.2) -> None:
    (x0, y0), (x1, y1) = np.asarray(start), np.asarray(end)
    if np.hypot(x1 - x0, y1 - y0) > 1e-3:
        style: dict[str, Any] = {"shrinkA": 0, "shrinkB": 0, "mutation_scale": 13, "zorder": 3}
        ax.add_artist(
            FancyArrowPatch((x0, y0), (x1, y1), arrowstyle="-|>", color=color, lw=width, **style)
        )


def right_angle(corner: np.ndarray, a: np.ndarray, b: np.ndarray, size: float) -> np.ndarray:
    """The three points of the little square between the sides from `corner` to `a` and `b`."""
    sides = np.array([a - corner, b - corner])
    lengths = np.linalg.norm(sides, axis=1, keepdims=True)
    if lengths.min() < 1.5 * size:
        return np.empty((0, len(corner)))
    u, v = size * sides / lengths
    return corner + np.array([u, u + v, v])


def clipped(text: object, length: int) -> str:
    """A reader's text on one line, cut to a length that a figure has room for."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(text)[: 4 * length]).split())
    return line if len(line) <= length else line[: length - 1] + "…"


def wrapped(text: object, width: int, lines: int = 2) -> str:
    return textwrap.fill(clipped(text, width * lines), width, max_lines=lines, placeholder="…")
