"""Three dimensions on a flat picture."""

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.plots.colors import BLUE, GREY, PERPENDICULAR
from wordgeom.plots.marks import Pen, right_angle
from wordgeom.plots.svg import Panel

ORIGIN = np.zeros(3)


def screen(turn: ArrayLike, tilt: ArrayLike) -> np.ndarray:
    """The directions (..., 3, 3) of right, up and towards the viewer, for angles in degrees."""
    t, e = np.radians(np.broadcast_arrays(turn, tilt))
    right = [-np.sin(t), np.cos(t), 0 * t]
    up = [-np.sin(e) * np.cos(t), -np.sin(e) * np.sin(t), np.cos(e)]
    out = [np.cos(e) * np.cos(t), np.cos(e) * np.sin(t), np.sin(e)]
    return np.moveaxis(np.array([right, up, out]), (0, 1), (-2, -1))


def turned(turn: float, tilt: float, by: np.ndarray) -> dict[str, float]:
    """The angles after a drag of `by` (right, up), in degrees."""
    return {
        "turn": round(float((turn - by[0] + 180) % 360 - 180), 1),
        "tilt": round(float(np.clip(tilt - by[1], -90, 90)), 1),
    }


def clearest(vectors: np.ndarray) -> dict[str, float]:
    """The angles from which no vector points at the viewer, and none hides behind another."""
    lengths = np.linalg.norm(vectors, axis=1)
    real = lengths > 1e-9 * lengths.max()
    ways = vectors[real] / lengths[real, None]
    normals = np.cross(ways[:, None], ways)[ways @ ways.T > -0.1]
    sines = np.linalg.norm(normals, axis=1)
    normals = normals[sines > 1e-3] / sines[sines > 1e-3, None]
    turn, tilt = (grid.ravel() for grid in np.meshgrid(np.arange(-175, 180, 10), (15, 25, 35)))
    out = screen(turn, tilt)[:, 2]
    seen = np.c_[np.sqrt(np.maximum(1 - (out @ ways.T) ** 2, 0)) ** 3, abs(out @ normals.T)]
    best = np.argmax(np.log(seen + 0.01).sum(axis=1).round(6) + 1e-3 * out[:, 0])
    return {"turn": float(turn[best]), "tilt": float(tilt[best])}


def turntable(panel: Panel) -> None:
    """The backdrop, by which the scene is turned."""
    with panel.target("turn", "drag", "Turn the scene"):
        panel.box(0, 20, panel.size[0], panel.size[1] - 20, GREY, 0)


class View:
    """Draws 3-D points with a pen, in parallel projection."""

    def __init__(self, pen: Pen, turn: float, tilt: float) -> None:
        self.pen, self._screen = pen, screen(turn, tilt)[:2].T

    def flat(self, points: ArrayLike) -> np.ndarray:
        return np.asarray(points) @ self._screen

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, width: float = 2.5) -> None:
        self.pen.arrow(self.flat(start), self.flat(end), color, width)

    def line(self, points: ArrayLike, color: str, width: float = 1, dashed: bool = False) -> None:
        self.pen.line(self.flat(points), color, width, dashed)

    def name(self, point: np.ndarray, text: str, color: str, way: ArrayLike | None = None) -> None:
        """A name beside a point: by default, on the side away from the origin."""
        flat = self.flat(point if way is None else way)
        self.pen.label(self.flat(point), text, color, flat if flat.any() else (0, -1), bold=True)

    def sheet(self, corners: ArrayLike) -> None:
        self.pen.polygon(self.flat(corners), BLUE, 0.14)

    def disc(self, axes: np.ndarray, radius: float) -> None:
        """The plane of two axes (2, 3), with a rim that shows even edge on."""
        turn = np.linspace(0, 2 * np.pi, 49)
        rim = radius * np.c_[np.cos(turn), np.sin(turn)] @ axes
        self.sheet(rim)
        self.line(rim, BLUE, 0.6)

    def remainder(self, vector: np.ndarray, shadow: np.ndarray, square: float) -> None:
        """The arrow from a shadow up to its vector, and the right angle at its foot."""
        self.line(right_angle(shadow, ORIGIN, vector, square), GREY)
        self.arrow(shadow, vector, PERPENDICULAR)
