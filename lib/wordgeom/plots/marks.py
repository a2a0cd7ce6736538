"""The few marks that a picture is made of, whether SVG or matplotlib paints them."""

import textwrap
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.plots.colors import INK


class Pen(Protocol):
    """Points are in the picture's own units; widths, sizes and offsets are in CSS pixels."""

    def line(
        self, points: ArrayLike, color: str, width: float = 1.5, dashed: bool = False
    ) -> None: ...

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, width: float = 2.5) -> None: ...

    def polygon(self, points: ArrayLike, color: str, opacity: float = 1) -> None: ...

    def circle(self, center: ArrayLike, radius: float, color: str, tint: float = 0.1) -> None: ...

    def label(
        self,
        point: ArrayLike,
        text: str,
        color: str = INK,
        way: ArrayLike = (0, 0),
        bold: bool = False,
    ) -> None:
        """Text on a point or, given a `way` (right, up), beside it."""


def number(x: float, digits: int = 3) -> str:
    """To so many significant digits, with a true minus sign."""
    text = f"{x:,.0f}" if 10**digits - 0.5 <= abs(x) < 1e9 else f"{x + 0.0:.{digits}g}"
    return text.replace("e-0", "e-").replace("-", "−")


def fixed(x: float, places: int = 2) -> str:
    return f"{round(x, places) + 0.0:.{places}f}".replace("-", "−")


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
