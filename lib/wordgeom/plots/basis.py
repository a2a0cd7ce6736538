"""Vectors in three dimensions, drawn from any direction: Gram-Schmidt, and Figure 1."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from wordgeom.entailment.basis import Step
from wordgeom.plots.axes_pen import AxesPen
from wordgeom.plots.marks import right_angle, wrapped
from wordgeom.plots.style import (
    BLUE,
    FAINT,
    GREY,
    HYPOTHESIS,
    PARALLEL,
    PERPENDICULAR,
    SPAN,
    axes_or_new,
    styled,
)

PHASES = ("vector", "shadow", "remainder", "new axis")
_ORIGIN = np.zeros(3)
_SUBSCRIPTS = "₁₂₃₄₅₆₇₈₉"


class View:
    """Draws 3-D points on flat axes, in parallel projection."""

    def __init__(self, ax: Axes, turn: float, tilt: float) -> None:
        self.ax = ax
        t, e = np.radians([turn, tilt])
        right = [-np.sin(t), np.cos(t), 0]
        up = [-np.sin(e) * np.cos(t), -np.sin(e) * np.sin(t), np.cos(e)]
        self._screen = np.transpose([right, up])

    def flat(self, points: np.ndarray | Sequence[np.ndarray]) -> np.ndarray:
        return np.asarray(points) @ self._screen

    def arrow(self, start: np.ndarray, end: np.ndarray, color: str, width: float = 2.2) -> None:
        AxesPen(self.ax).arrow(self.flat(start), self.flat(end), color, width)

    def line(self, points: np.ndarray, color: str, width: float = 1.0) -> None:
        self.ax.plot(*self.flat(points).T, color=color, lw=width, zorder=1.5)

    def name(self, tip: np.ndarray, text: str, color: str) -> None:
        """A short name just past the tip of an arrow."""
        x, y = self.flat(tip)
        stretch = 1 + 0.14 / max(np.hypot(x, y), 1e-9)
        self.ax.text(x * stretch, y * stretch, text, color=color, ha="center", va="center", size=11)

    def sheet(self, corners: np.ndarray) -> None:
        self.ax.add_artist(Polygon(self.flat(corners), fc=BLUE, ec=BLUE, alpha=0.12, zorder=1))

    def triangle(self, vector: np.ndarray, shadow: np.ndarray) -> None:
        self.arrow(shadow, vector, PERPENDICULAR)
        self.line(right_angle(shadow, _ORIGIN, vector, 0.08), GREY)


@styled
def scene(ax: Axes | None = None) -> Axes:
    """The empty stage of `gram_schmidt_step`."""
    ax = axes_or_new(ax, 3.5)
    ax.set(xlim=(-2.05, 4.65), ylim=(-1.2, 1.8), aspect="equal")
    ax.set_axis_off()
    return ax


def step_caption(steps: Sequence[Step], index: int, phase: int) -> str:
    step = steps[index]
    v, e, rank = f"v{_SUBSCRIPTS[index]}", f"e{_SUBSCRIPTS[len(step.basis)]}", len(step.basis)
    span = ("", "the line of e₁", "the plane of e₁ and e₂", "the whole space")[rank]
    if phase == 0:
        return f"Take the next vector, {v}." if index else f"Take the first vector, {v}."
    if phase == 1:
        return f"Drop its shadow on {span}." if rank else "With no axes yet, it casts no shadow."
    if step.axis is None:
        ending = f"So {v} adds no axis: it depends on the earlier vectors."
        return f"Nothing remains: {v} is its own shadow." if phase == 2 else ending
    if phase == 2:
        square = f"What remains is at right angles to {span}."
        return f"Subtract the shadow. {square}" if rank else f"So all of {v} remains."
    return f"Scale the remainder to length 1. It is the new axis, {e}."


@styled
def gram_schmidt_step(
    steps: Sequence[Step],
    index: int,
    phase: int,
    turn: float = 25,
    tilt: float = 22,
    ax: Axes | None = None,
) -> Axes:
    """One of the four PHASES of the turn of vector `index`. Vectors are 3-D, of length under 2."""
    ax = ax or scene()
    view, step = View(ax, turn, tilt), steps[index]
    gap = [np.nan] * 3
    floor = [
        [[x, -1.5, 0], [x, 1.5, 0], gap, [-1.5, x, 0], [1.5, x, 0], gap]
        for x in np.linspace(-1.5, 1.5, 7)
    ]
    view.line(np.vstack([np.reshape(floor, (-1, 3)), _ORIGIN, [0, 0, 1.6]]), FAINT, 0.8)
    if len(step.basis) == 1:
        view.line(np.outer([-1.4, 1.8], step.basis[0]), SPAN, 4)
    elif len(step.basis) == 2:
        view.sheet(np.array([[-0.7, -0.7], [1.6, -0.7], [1.6, 1.4], [-0.7, 1.4]]) @ step.basis)

    axes = [*step.basis, *([step.axis] if phase == 3 and step.axis is not None else [])]
    view.arrow(_ORIGIN, step.vector, HYPOTHESIS if phase < 3 else GREY, 2.2 if phase < 3 else 1.2)
    view.name(step.vector, f"v{_SUBSCRIPTS[index]}", HYPOTHESIS)
    if phase >= 1:
        view.arrow(_ORIGIN, step.shadow, PARALLEL, 2.2 if phase < 3 else 1.2)
    if phase == 1:
        view.line(np.array([step.shadow, step.vector]), GREY, 0.7)
    if phase == 2 or (phase == 3 and len(step.basis)):
        view.triangle(step.vector, step.shadow)
    for number, axis in enumerate(axes):
        view.arrow(_ORIGIN, axis, BLUE, 2.8)
        x, y = view.flat(0.85 * axis)
        ax.text(x, y - 0.1, f"  e{_SUBSCRIPTS[number]}", color=BLUE, va="top", size=11)

    ax.text(2.2, 1.6, f"Vector {index + 1}: {PHASES[phase]}", weight="bold", size=11.5)
    ax.text(2.2, 1.42, wrapped(step_caption(steps, index, phase), 33, 3), va="top", size=10)
    new = np.full(3, np.nan) if step.axis is None else step.axis
    parts = (step.vector, step.shadow, step.remainder, new)
    colors = (HYPOTHESIS, PARALLEL, PERPENDICULAR, BLUE)
    for row in range(phase + 1):
        numbers = " ".join(f"{x:6.2f}" for x in parts[row].round(2) + 0.0).replace("-", "−")
        text = f"{PHASES[row]:<9}{numbers if np.isfinite(parts[row]).all() else '  none'}"
        ax.text(2.2, 0.45 - 0.27 * row, text, color=colors[row], family="DejaVu Sans Mono")
    return ax


@styled
def new_utterance(coordinates: np.ndarray, texts: Sequence[str], ax: Axes | None = None) -> Axes:
    """Figure 1. `coordinates` (3, rank) are three unit vectors in their own orthonormal basis."""
    ax = axes_or_new(ax, 3.9)
    view = View(ax, -38, 18)
    first, second, new = np.pad(coordinates, [(0, 0), (0, 3 - coordinates.shape[1])])
    shadow = new * [1, 1, 0]
    view.sheet(np.array([[-0.25, -0.25, 0], [1.15, -0.25, 0], [1.15, 1.2, 0], [-0.25, 1.2, 0]]))
    for vector, color in ((first, BLUE), (second, BLUE), (shadow, PARALLEL), (new, HYPOTHESIS)):
        view.arrow(_ORIGIN, vector, color)
    view.triangle(new, shadow)

    def write(point: np.ndarray, text: str, color: str, dx: int, dy: int, ha: str) -> None:
        xy = tuple(view.flat(point))
        ax.annotate(text, xy, (dx, dy), textcoords="offset points", color=color, ha=ha, va="center")

    write(first, wrapped(f"1. {texts[0]}", 36), BLUE, -8, -24, "right")
    write(second, wrapped(f"2. {texts[1]}", 26, 3), BLUE, 7, -3, "left")
    write(new, wrapped(f"3. {texts[2]}", 40), HYPOTHESIS, 0, 16, "center")
    write(0.85 * new + 0.15 * shadow, f"new information {new[2]:.2f}", PERPENDICULAR, 7, 0, "left")
    write(shadow, f"relevance {np.linalg.norm(shadow):.2f}", PARALLEL, 6, -3, "left")
    write(np.array([-0.25, -0.25, 0]), "the span of\n1 and 2", BLUE, -6, 0, "right")
    ax.set(xlim=(-0.75, 1.75), ylim=(-0.42, max(view.flat(new)[1] + 0.2, 0.5)), aspect="equal")
    ax.set_axis_off()
    ax.set_title("A new utterance splits into a relevant part and a new part")
    return ax
