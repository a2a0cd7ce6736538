"""Marks painted as SVG, with the parts that a reader can grab."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.plots.colors import FAINT, GREY, INK, PAPER
from wordgeom.plots.marks import clipped

# What a target answers to: being dragged, clicked or pointed at. A field is pointed at anywhere.
Use = Literal["drag", "pick", "read", "pick field", "read field"]
SIZE = 12
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180])


class Panel:
    """One SVG picture, and a `Pen`. Until `look` is called, its units are pixels, downwards."""

    def __init__(self, width: int, height: int, title: str, alt: str) -> None:
        self.size, self.alt = np.array([width, height]), alt
        self.uses: dict[str, Use] = {}
        self._scale, self._origin = np.ones(2), np.zeros(2)
        self._marks: list[str] = []
        self._labels: list[tuple[np.ndarray, str, str, np.ndarray, bool]] = []
        self._written: list[tuple[float, float, float, float]] = []  # middles and half sizes
        self._drawn: list[np.ndarray] = []  # pixels that a label should not cover
        self._tip = ""
        self.write(2, 10, title, bold=True, size=13)

    def look(self, low: ArrayLike, high: ArrayLike, box: Sequence[float]) -> None:
        """Put the points `low` and `high` at the corners of a box (left, top, right, bottom)."""
        left, top, right, bottom = box
        self._scale = np.array([right - left, top - bottom]) / np.subtract(high, low)
        self._origin = np.array([left, bottom]) - self._scale * low

    def pixels(self, points: ArrayLike) -> np.ndarray:
        return np.asarray(points) * self._scale + self._origin

    def point(self, pixels: ArrayLike) -> np.ndarray:
        return (np.asarray(pixels) - self._origin) / self._scale

    def nearest(self, points: np.ndarray, at: np.ndarray) -> int:
        """Which of the points (n, 2) looks nearest to `at`. NaN is nowhere."""
        gaps = (points - at) * self._scale
        return int(np.nanargmin(np.vecdot(gaps, gaps)))

    def line(self, points: ArrayLike, color: str, width: float = 1.5, dashed: bool = False) -> None:
        """A line through points (n, 2), or several lines (lines, n, 2)."""
        dashes = ' stroke-dasharray="4 4"' * dashed
        self._stroke(_path(self.pixels(points)), color, width, dashes)

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, width: float = 2.5) -> None:
        a, b = self.pixels(start), self.pixels(end)
        if (length := math.dist(a, b)) > 1:
            head = (b - a) / length * min(6 + 1.8 * width, length)
            barb = 0.4 * head[::-1] * (1, -1)
            self._stroke(_path(np.array([a, b - 0.8 * head])), color, width)
            self._fill(np.array([b, b - head + barb, b - head - barb]), color, 1)
            self._drawn.append(a + np.arange(0, 1, 5 / length)[:, None] * (b - a))

    def polygon(self, points: ArrayLike, color: str, opacity: float = 1) -> None:
        self._fill(self.pixels(points), color, opacity)

    def circle(self, center: ArrayLike, radius: float, color: str, tint: float = 0.1) -> None:
        style = f'stroke="currentColor" stroke-width="1.8" fill-opacity="{tint}"'
        self._disc(self.pixels(center), radius * self._scale[0], color, style)

    def dot(self, point: ArrayLike, color: str, radius: float = 4, opacity: float = 1) -> None:
        self._disc(self.pixels(point), radius, color, f'fill-opacity="{opacity}"')
        if opacity == 1:
            self._drawn.append(self.pixels(point)[None])

    def handle(self, point: ArrayLike, color: str, radius: float = 4) -> None:
        """A dot that asks to be dragged, in a halo as wide as a finger."""
        self.dot(point, color, 18, 0)
        self._disc(self.pixels(point), 10, color, 'class="halo" fill-opacity="0.2"')
        self.dot(point, color, radius)

    def dots(self, points: np.ndarray, color: str, size: float, opacity: float = 1) -> None:
        """Thousands of dots. Those that fall on one pixel are drawn once."""
        at = self.pixels(points[np.isfinite(points).all(axis=1)]).round().astype(int)
        at = np.transpose(np.divmod(np.unique(at.clip(0, 999) @ (1000, 1)), 1000))
        # In narrow strips, since a browser repaints the whole of any path that a change touches.
        strips = (at[i : i + 100].ravel().tolist() for i in range(0, len(at), 100))
        paths = "".join(f'<path d="{"M%d %dh0" * (len(xy) // 2)}"/>' % tuple(xy) for xy in strips)
        self._marks.append(
            f'<g color="{color}" stroke="currentColor" stroke-width="{size}" pointer-events="none" '
            f'stroke-opacity="{opacity}" stroke-linecap="{"round" if size > 3 else "square"}">'
            f"{paths}</g>"
        )

    def box(
        self, x: float, y: float, width: float, height: float, color: str, opacity: float = 1
    ) -> None:
        """A rectangle, in pixels."""
        self._marks.append(_box(x, y, width, height, color, opacity))

    def write(
        self,
        x: float,
        y: float,
        text: str,
        color: str = INK,
        anchor: Literal["start", "middle", "end"] = "start",
        bold: bool = False,
        size: float = SIZE,
        upright: bool = False,
    ) -> None:
        """Text at a place in pixels; `y` is its middle."""
        half = text_width(text, size, bold) / 2
        self._written.append((x + half * {"start": 1, "middle": 0, "end": -1}[anchor], y, half, 7))
        style = f' transform="rotate(-90 {x:.1f} {y:.1f})"' * upright
        self._marks.append(_text(x, y, text, color, anchor, bold, size, style))

    def label(
        self,
        point: ArrayLike,
        text: str,
        color: str = INK,
        way: ArrayLike = (0, 0),
        bold: bool = False,
    ) -> None:
        """Text beside a point: on the side of `way`, or as near to that as is free."""
        if text:
            self._labels.append((self.pixels(point), text, color, np.asarray(way), bold))

    def axes(self, across: dict[float, str], up: dict[float, str], names: tuple[str, str]) -> None:
        """A grid between the first and last ticks, with their labels and the axes' names."""
        xs, ys = list(across), list(up)
        self.line([[(xs[0], y), (xs[-1], y)] for y in ys], FAINT, 1)
        self.line([[(x, ys[0]), (x, ys[-1])] for x in xs], FAINT, 1)
        (left, bottom), (right, top) = self.pixels([(xs[0], ys[0]), (xs[-1], ys[-1])])
        for x, text in across.items():
            self.write(self.pixels((x, 0))[0], bottom + 11, text, GREY, "middle", size=11)
        for y, text in up.items():
            self.write(left - 5, self.pixels((0, y))[1], text, GREY, "end", size=11)
        self.write((left + right) / 2, bottom + 26, names[0], GREY, "middle")
        self.write(8, (top + bottom) / 2, names[1], GREY, "middle", upright=True)

    def key(self, x: float, y: float, colors: dict[str, str]) -> None:
        """A row of names, each after a dot of its colour."""
        for name, color in colors.items():
            self._disc(np.array([x + 4, y]), 4, color, "")
            self.write(x + 12, y, name, size=11)
            x += 24 + text_width(name, 11)

    def tip(self, point: ArrayLike, lines: Sequence[str]) -> None:
        """A note on the mark that the reader points at, over everything else."""
        width, height = max(text_width(line, 11) for line in lines) + 14, 15 * len(lines) + 8
        x, y = self.pixels(point)
        x = np.clip(x - width / 2, 1, max(self.size[0] - width - 1, 1))
        y = y - height - 12 if y > height + 14 else min(y + 12, self.size[1] - height - 1)
        self._tip = _box(x, y, width, height, INK, 0.94) + "".join(
            _text(x + 7, y + 12 + 15 * i, line, PAPER, "start", False, 11, ' class="tip"')
            for i, line in enumerate(lines)
        )

    @contextmanager
    def target(self, name: str, use: Use, spoken: str) -> Iterator[None]:
        """The marks drawn within answer to the pointer and to keys, under this name."""
        self.uses[name] = use
        role = {"pick": "button", "read": "img"}.get(use, "application")
        self._marks.append(
            f'<g data-target="{escape(name)}" class="{use}" tabindex="0" role="{role}" '
            f'aria-label="{escape(spoken)}">'
        )
        yield
        self._marks.append("</g>")

    def svg(self, style: str = "") -> str:
        """The markup. With a `style` sheet it stands alone, on a background of its own."""
        while self._labels:
            self._place(*self._labels.pop(0))
        width, height = self.size
        alone = f"<style>{style}</style>{_box(0, 0, width, height, PAPER, 1)}" if style else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="wg-panel" role="group" '
            f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
            f'style="--width:{width}" '
            f'aria-label="{escape(self.alt)}" font-family="Helvetica,Arial,sans-serif" '
            f'stroke-linecap="round" stroke-linejoin="round">'
            f"{alone}{''.join(self._marks)}{self._tip}</svg>"
        )

    def _place(self, at: np.ndarray, text: str, color: str, way: np.ndarray, bold: bool) -> None:
        half = np.array([text_width(text, SIZE, bold) / 2 + 1, 7])
        turns = np.arctan2(-way[1], way[0]) + _TURNS
        ways = np.c_[np.cos(turns), np.sin(turns)] * way.any()
        beside = (1.6 * ways).clip(-1, 1) * half
        places = np.concatenate([at + beside + gap * ways for gap in (10, 21, 34)])
        places = places.clip(half, self.size - half)
        written, drawn = np.array(self._written), np.concatenate([at[None], *self._drawn])
        on_text = (abs(places[:, None] - written[:, :2]) < half + written[:, 2:]).all(axis=2)
        on_marks = (abs(places[:, None] - drawn) < half + 2).all(axis=2)
        cost = 50 * on_text.sum(axis=1) + on_marks.sum(axis=1) + np.arange(len(places)) / 16
        x, y = places[cost.argmin()]
        self.write(x, y, text, color, "middle", bold)

    def _stroke(self, path: str, color: str, width: float, style: str = "") -> None:
        self._marks.append(
            f'<path d="{path}" color="{color}" fill="none" stroke="currentColor" '
            f'stroke-width="{width}"{style}/>'
        )

    def _fill(self, pixels: np.ndarray, color: str, opacity: float) -> None:
        self._marks.append(
            f'<path d="{_path(pixels)}" {_paint(color)} fill-opacity="{opacity:.2g}"/>'
        )

    def _disc(self, at: np.ndarray, radius: float, color: str, style: str) -> None:
        self._marks.append(
            f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius:.1f}" {_paint(color)} {style}/>'
        )


def text_width(text: str, size: float = SIZE, bold: bool = False) -> float:
    """About how wide Helvetica sets it, in pixels."""
    ems = sum(
        0.3 if c in " .,:;'()fijlrt" else 0.85 if c in "mwMW%" else 1 if c > "⹿" else 0.58
        for c in text
    )
    return ems * size * (1.08 if bold else 1)


def fitted(text: str, width: float, size: float = SIZE, bold: bool = False) -> str:
    """A reader's text, cut to so many pixels."""
    text = clipped(text, int(width / (0.3 * size)))
    while (over := text_width(text, size, bold) - width) > 0 and len(text) > 2:
        text = clipped(text, len(text) - max(int(over / size), 1))
    return text


def _path(pixels: np.ndarray) -> str:
    if not pixels.size:
        return ""
    points = pixels.shape[-2]
    form = ("M%.1f %.1f" + " %.1f %.1f" * (points - 1)) * (pixels.size // (2 * points))
    return form % tuple(pixels.ravel().tolist())


def _paint(color: str) -> str:
    # By way of `color`, so that one rule of the style sheet gives a colour its dark twin.
    return f'color="{color}" fill="currentColor"'


def _box(x: float, y: float, width: float, height: float, color: str, opacity: float) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{max(width, 0):.1f}" height="{height:.1f}" rx="3" '
        f'{_paint(color)} fill-opacity="{opacity:.2g}"/>'
    )


def _text(
    x: float, y: float, text: str, color: str, anchor: str, bold: bool, size: float, style: str
) -> str:
    style += ' font-weight="bold"' * bold
    return (
        f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" {_paint(color)} font-size="{size}" '
        f'text-anchor="{anchor}"{style}>{escape(clipped(text, 200))}</text>'
    )
