"""Three circles to scale, and estimates of P(ABC) against its possible range."""

from collections.abc import Sequence

import numpy as np

from wordgeom.plots.colors import BLUE, CENTER, EVENTS, GREY, RED
from wordgeom.plots.marks import Pen, number
from wordgeom.plots.svg import Panel
from wordgeom.venn.circles import Layout
from wordgeom.venn.estimators import PAPER_K

WIDTH, HEIGHT = 390, 300
TITLE = "Circles to scale"
OUTWARD = np.array([(-0.8, -0.6), (0.8, -0.6), (0, 1)])  # where each circle's name goes
_ROOM = np.array([WIDTH, HEIGHT - 22]) / 2  # pixels from the middle to the edges


def circles(pen: Pen, layout: Layout, tint: float = 0.1) -> None:
    for radius, center, color in zip(*layout, EVENTS, strict=True):
        pen.circle(center, radius, color, tint)


def diagram(pen: Pen, layout: Layout, names: Sequence[str], center: str = "") -> None:
    """The circles and their names, with the centre shaded; `center` is a label to write on it."""
    circles(pen, layout)
    if len(outline := center_outline(layout)):
        pen.polygon(outline, CENTER)
        pen.label(outline.mean(axis=0), center, bold=True)
    for name, radius, xy, color, way in zip(names, *layout, EVENTS, OUTWARD, strict=False):
        pen.label(xy + radius * way, name, color, way, bold=True)


def center_outline(layout: Layout) -> np.ndarray:
    """Points (n, 2) round the shared region, found in vertical slices; none if it is empty."""
    radii, (x, y) = layout.radii[:, None], layout.centers.T[..., None]
    left, right = (x - radii).max(), (x + radii).min()
    for _ in range(2):  # the first pass finds where the region begins and ends
        t = (left + right) / 2 - (right - left) / 2 * np.cos(np.linspace(0, np.pi, 150))
        half = np.sqrt(np.maximum(radii**2 - (t - x) ** 2, 0))
        bottom, top = (y - half).max(axis=0), (y + half).min(axis=0)
        inside = np.flatnonzero((bottom <= top) & (left < right))
        if not len(inside):
            break
        left, right = t[max(inside[0] - 1, 0)], t[min(inside[-1] + 1, len(t) - 1)]
    return np.concatenate([np.c_[t, bottom][inside], np.c_[t, top][inside][::-1]])


def corners(layout: Layout) -> np.ndarray:
    """The lowest and the highest corner (2, 2) of the box round the circles."""
    reach = layout.radii[:, None]
    return np.array([(layout.centers - reach).min(axis=0), (layout.centers + reach).max(axis=0)])


def window(layout: Layout, kept: list[list[float]] | None = None) -> list[list[float]]:
    """The corners of a view that holds the circles with room to spare: `kept`, if it still does."""
    low, high = corners(layout)
    if kept and (low >= kept[0]).all() and (high <= kept[1]).all():
        return kept
    half = _ROOM * (((high - low) / _ROOM).max() or 1.0) * 0.6
    return [((low + high) / 2 + side).tolist() for side in (-half, half)]


def to_scale(
    layout: Layout,
    names: Sequence[str],
    view: list[list[float]],
    center: str = "",
    title: str = TITLE,
) -> Panel:
    panel = Panel(WIDTH, HEIGHT, title, "Three circles, with their centre shaded.")
    panel.look(view[0], view[1], (0, 22, WIDTH, HEIGHT))
    outline = panel.pixels(center_outline(layout))
    roomy = len(outline) and np.ptp(outline, axis=0).min() > 22
    diagram(panel, layout, names, center if roomy else "")
    return panel


def grips(panel: Panel, layout: Layout) -> None:
    """Each disc moves its circle, and a handle on the rim resizes it. Small ones lie on top."""
    order = np.argsort(-layout.radii, kind="stable")
    pixel = panel.point((1, 0))[0] - panel.point((0, 0))[0]
    for i in order:
        with panel.target(f"move {i}", "drag", f"Move circle {'ABC'[i]}"):
            panel.dot(layout.centers[i], EVENTS[i], max(layout.radii[i] / pixel, 14), 0)
    for i in order:
        # A small circle's handle stands off on a stalk, or it would cover the disc.
        reach = np.array([layout.radii[i], max(layout.radii[i], 32 * pixel)])
        rim, handle = layout.centers[i] + np.outer(reach, OUTWARD[i])
        panel.line([rim, handle], EVENTS[i], 1)
        with panel.target(f"resize {i}", "drag", f"Resize circle {'ABC'[i]}"):
            panel.handle(handle, EVENTS[i])


def against_range(area: float, estimate: float, entropy: float, low: float, high: float) -> Panel:
    """S, the paper's estimate and maximum entropy, as bars across the possible range."""
    panel = Panel(WIDTH, HEIGHT, "What could P(ABC) be?", "Estimates against the possible range.")
    bars = {
        "area S": (area, CENTER),
        f"kS + kS², k = {PAPER_K}": (estimate, RED),
        "maximum entropy": (entropy, BLUE),
    }
    scale = (WIDTH - 24) / (max(high, area, estimate) or 1.0)
    panel.box(4 + low * scale, 34, max((high - low) * scale, 2), 216, GREY, 0.16)
    for i, (name, (value, color)) in enumerate(bars.items()):
        panel.write(10, 58 + 68 * i, f"{name}: {number(value)}")
        panel.box(4, 70 + 68 * i, value * scale, 18, color)
    panel.line([(4, 34), (4, 250)], GREY, 1)
    text = f"{number(low)} to {number(high)}"
    text = text if high - low > 1e-12 * high else f"exactly {number(high)}"
    panel.box(4, 264, 12, 12, GREY, 0.3)
    panel.write(22, 270, f"possible range: {text}")
    return panel
