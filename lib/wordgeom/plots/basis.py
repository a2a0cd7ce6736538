"""Olney and Cai's Figure 1."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from wordgeom.plots.axes_pen import AxesPen
from wordgeom.plots.colors import BLUE, HYPOTHESIS, PARALLEL, PERPENDICULAR
from wordgeom.plots.marks import wrapped
from wordgeom.plots.panels.view import ORIGIN, View
from wordgeom.plots.style import axes_or_new, styled


@styled
def new_utterance(coordinates: np.ndarray, texts: Sequence[str], ax: Axes | None = None) -> Axes:
    """Figure 1. `coordinates` (3, rank) are three unit vectors in their own orthonormal basis."""
    ax = axes_or_new(ax, 3.9)
    view = View(AxesPen(ax), -38, 18)
    first, second, new = np.pad(coordinates, [(0, 0), (0, 3 - coordinates.shape[1])])
    shadow = new * [1, 1, 0]
    view.sheet(np.array([[-0.25, -0.25, 0], [1.15, -0.25, 0], [1.15, 1.2, 0], [-0.25, 1.2, 0]]))
    for vector, color in ((first, BLUE), (second, BLUE), (shadow, PARALLEL), (new, HYPOTHESIS)):
        view.arrow(ORIGIN, vector, color, 2.75)
    view.remainder(new, shadow, 0.08)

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
