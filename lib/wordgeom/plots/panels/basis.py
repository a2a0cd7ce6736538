"""One moment of Gram-Schmidt, in three dimensions and in numbers."""

from collections.abc import Sequence

import numpy as np

from wordgeom.entailment.basis import Step
from wordgeom.plots.colors import BLUE, FAINT, GREY, INK, PARALLEL, PERPENDICULAR
from wordgeom.plots.marks import fixed, number
from wordgeom.plots.panels.view import ORIGIN, View, turntable
from wordgeom.plots.svg import Panel, fitted

PHASES = {"vector": INK, "shadow": PARALLEL, "remainder": PERPENDICULAR, "new axis": BLUE}
SUBSCRIPTS = "₁₂₃₄"
HEIGHT, RADIUS = 350, 152  # pixels; the longest vector is drawn as long as the radius

_STEPS = np.linspace(-0.8, 0.8, 9)
_CHORDS = np.array([[(x, -y, 0), (x, y, 0)] for x, y in np.c_[_STEPS, np.sqrt(1 - _STEPS**2)]])
_FLOOR = np.concatenate([_CHORDS, _CHORDS[..., [1, 0, 2]]])


def caption(steps: Sequence[Step], index: int, phase: int) -> str:
    step = steps[index]
    v, e, rank = f"v{SUBSCRIPTS[index]}", f"e{SUBSCRIPTS[len(step.basis)]}", len(step.basis)
    span = ("", "the line of e₁", "the plane of e₁ and e₂")[rank]
    if phase == 0:
        return f"Take the next vector, {v}." if index else f"Take the first vector, {v}."
    if phase == 1:
        return f"Drop its shadow on {span}." if rank else "With no axes yet, it casts no shadow."
    if step.axis is None:
        why = "it depends on the earlier vectors" if step.vector.any() else "it has no length"
        return (
            f"Nothing remains: {v} is its own shadow."
            if phase == 2
            else f"So {v} adds no axis: {why}."
        )
    if phase == 2:
        square = f"What remains is at right angles to {span}."
        return f"Subtract the shadow. {square}" if rank else f"So all of {v} remains."
    return f"Scale the remainder to length 1. It is the new axis, {e}."


def scene(
    steps: Sequence[Step],
    index: int,
    phase: int,
    names: Sequence[str],
    turn: float,
    tilt: float,
    reach: float,
) -> Panel:
    """One of the PHASES of the turn of vector `index`. A vector of length `reach` just fits."""
    title = f"Vector {index + 1}: {list(PHASES)[phase]}"
    panel = Panel(400, HEIGHT, title, "Vectors in three dimensions, and the axes made of them.")
    panel.look(
        (-reach, -reach), (reach, reach), (200 - RADIUS, 182 - RADIUS, 200 + RADIUS, 182 + RADIUS)
    )
    view, step = View(panel, turn, tilt), steps[index]
    turntable(panel)
    view.line(reach * _FLOOR, FAINT)
    view.line([[ORIGIN, way] for way in reach * np.eye(3)], GREY, 0.6)
    if len(step.basis) == 1:
        view.line(np.outer([-reach, reach], step.basis[0]), BLUE, 0.8)
    elif len(step.basis) == 2:
        view.disc(step.basis, reach)

    # Widest first, so that an arrow which lies along another shows on top of it.
    axes = [*step.basis, *([step.axis] if phase == 3 and step.axis is not None else [])]
    unit = 1 if 0.12 * reach <= 1 <= reach else reach / 2
    for axis in axes:
        view.arrow(ORIGIN, unit * axis, BLUE, 6)
    for other in steps:
        current = other is step and phase < 3
        view.arrow(ORIGIN, other.vector, INK if current else GREY, 3.6 if current else 1.2)
    if phase >= 1:
        view.arrow(ORIGIN, step.shadow, PARALLEL, 3)
    if phase == 1 and len(step.basis):
        view.line([step.shadow, step.vector], GREY, dashed=True)
    if phase == 2 or (phase == 3 and len(step.basis)):
        view.remainder(step.vector, step.shadow, 0.06 * reach)

    for i, (other, name) in enumerate(zip(steps, names, strict=False)):
        with panel.target(f"tip {i}", "drag", f"Move the tip of v{i + 1}"):
            panel.handle(view.flat(other.vector), INK if other is step else GREY, 2)
        view.name(other.vector, fitted(name, 120), INK if other is step else GREY)
    for i, axis in enumerate(axes):
        right, up = view.flat(axis)
        panel.label(view.flat(0.8 * unit * axis), f"e{SUBSCRIPTS[i]}", BLUE, (up, -right), True)
    for name, way in zip("xyz", reach * np.eye(3), strict=True):
        panel.label(view.flat(way), name, GREY, view.flat(way))
    if axes and unit != 1:
        panel.write(2, HEIGHT - 8, "The axes have length 1, and are not to scale.", GREY, size=11)
    return panel


def working(steps: Sequence[Step], index: int, phase: int) -> Panel:
    """This vector's numbers so far, and the axes found."""
    panel = Panel(330, 292, "In numbers", "The coordinates of the vector and of its parts.")
    step = steps[index]
    plain = not step.vector.any() or bool(0.3 <= abs(step.vector).max() < 1000)

    def row(y: float, name: str, color: str, vector: np.ndarray | None, plain: bool) -> None:
        panel.write(2, y, name, color, bold=True)
        if vector is None:
            return panel.write(138, y, "none", color, "end")
        cells = np.r_[vector, np.linalg.norm(vector)]
        for x, cell in zip(columns, cells, strict=True):
            cell *= plain or abs(cell) > 1e-9 * abs(step.vector).max()
            panel.write(x, y, fixed(cell) if plain else number(cell), color, "end")

    columns = (138, 200, 262, 326)
    for x, name in zip(columns, ("x", "y", "z", "length"), strict=True):
        panel.write(x, 42, name, GREY, "end")
    panel.line([(2, 53), (328, 53)], FAINT, 1)
    parts = (step.vector, step.shadow, step.remainder, step.axis)
    for i, (name, color) in enumerate(list(PHASES.items())[: phase + 1]):
        row(70 + 26 * i, name, color, parts[i], plain or i == 3)
    panel.write(2, 196, "The basis so far", bold=True, size=13)
    panel.line([(2, 209), (328, 209)], FAINT, 1)
    axes = [*step.basis, *([step.axis] if phase == 3 and step.axis is not None else [])]
    for i, axis in enumerate(axes):
        row(226 + 26 * i, f"e{SUBSCRIPTS[i]}", BLUE, axis, True)
    if not axes:
        panel.write(2, 226, "no axes yet", GREY)
    return panel
