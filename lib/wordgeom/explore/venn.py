"""Six probabilities, and the diagram that they make."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from wordgeom import venn
from wordgeom.explore.scene import Control, Drag, Pointer, Scene, Values, View, same
from wordgeom.plots.marks import number
from wordgeom.plots.panels import venn as draw

EXAMPLES = {
    "three related words": (0.35, 0.25, 0.15, 0.11, 0.06, 0.05),
    "three rare words": (0.004, 0.004, 0.004, 0.001, 0.001, 0.001),
    "three fair coins": (0.5, 0.5, 0.5, 0.25, 0.25, 0.25),
    "a lens": (0.9, 0.2, 0.2, 0.19, 0.19, 0.02),
    "four arcs": (0.3, 0.3, 0.05, 0.05, 0.04, 0.04),
    "one inside another": (0.5, 0.1, 0.01, 0.1, 0.01, 0.01),
    "an empty centre": (0.2, 0.2, 0.2, 0.005, 0.005, 0.005),
}
SHAPES = {
    "three arcs": "is bounded by three arcs, so the paper's five steps apply",
    "four arcs": "is bounded by four arcs, which the paper's steps do not cover",
    "lens": "is the whole overlap of two circles, which the paper's steps do not cover",
    "whole circle": "is a whole circle, which the paper's steps do not cover",
    "empty": "is empty",
}
FIRST, SECOND = [0, 0, 1], [1, 2, 2]  # the events of AB, AC and BC


class Venn(Scene):
    kind = "venn"
    hint = (
        "Drag the circles, and read off the six numbers. Shrink C by its handle, and move it "
        "inside both A and B: the paper's estimate drops out of the possible range."
    )

    def __init__(self, six: Sequence[float] = EXAMPLES["three related words"]) -> None:
        try:
            a, b, c, ab, ac, bc = map(float, six)
        except (TypeError, ValueError):
            raise ValueError(
                "Give six numbers: P(A), P(B), P(C), P(AB), P(AC) and P(BC)."
            ) from None
        venn.layout(a, b, c, ab, ac, bc)
        self.values = _values([a, b, c, ab, ac, bc])

    def controls(self, values: Values) -> list[list[Control]]:
        examples = [*same(*EXAMPLES), ("your own", "")]
        six = [Control(name, "number", f"P({name.upper()})", 118) for name in venn.SIX]
        return [[Control("example", "choice", "Example", options=examples)], six]

    def view(self, values: Values, pointer: Pointer) -> View:
        six = _six(values)
        layout, window = _placed(values)
        area = venn.center_area(*six)
        if math.isnan(area):
            venn.layout(*six)  # which says why there is none
        estimate, (low, high) = venn.area_to_probability(area), venn.bounds(*six)
        low, high = (x * (x > 1e-14 * max(six)) for x in (low, high))  # no 1e-17 in place of 0
        circles = draw.to_scale(layout, "ABC", window, "S")
        draw.grips(circles, layout)
        possible = low * (1 - 1e-9) <= estimate <= high * (1 + 1e-9)
        return View(
            [circles, draw.against_range(area, estimate, venn.max_entropy(*six), low, high)],
            f"S = <b>{number(area)}</b>. The centre {SHAPES[venn.center_shape(*six)]}. "
            f"The paper's estimate, <b>{number(estimate)}</b>, is "
            f"{'possible' if possible else '<b>impossible</b>'} for these events.",
        )

    def changed(self, values: Values, name: str) -> Values:
        if name == "example":
            return _values(EXAMPLES[values[name]]) if values[name] else {}
        return _values(_six(values))

    def dragged(self, values: Values, drag: Drag) -> Values:
        if np.array_equal(drag.start, drag.end):
            return {}
        (radii, centers), window = _placed(values)
        action, i = drag.target[:-2], int(drag.target[-1])
        if action == "move":
            centers[i] += drag.end - drag.start
        elif drag.keys:
            radii[i] *= 1.02**drag.keys
        else:
            grown = math.dist(drag.end, centers[i]) - math.dist(drag.start, centers[i])
            radii[i] = max(radii[i] + grown, (window[1][0] - window[0][0]) / 100)
        if drag.done:
            window = draw.window(venn.Layout(radii, centers), window)
        apart = np.linalg.norm(centers[FIRST] - centers[SECOND], axis=1)
        singles = np.pi * radii**2
        pairs = venn.lens_area(radii[FIRST], radii[SECOND], apart)
        six = _rounded([*singles, *np.clip(pairs, 0, np.minimum(singles[FIRST], singles[SECOND]))])
        placed = {"radii": radii.tolist(), "centers": centers.tolist(), "window": window}
        return _values(six) | {"placed": placed}


def _six(values: Values) -> list[float]:
    return [values[name] for name in venn.SIX]


def _values(six: Sequence[float]) -> Values:
    example = next((name for name, other in EXAMPLES.items() if other == tuple(six)), "")
    return {"example": example, **dict(zip(venn.SIX, six, strict=True)), "placed": {}}


def _placed(values: Values) -> tuple[venn.Layout, list[list[float]]]:
    """The circles and the view of them: as the reader dragged them, or as the six lay them out."""
    if placed := values["placed"]:
        return venn.Layout(np.array(placed["radii"]), np.array(placed["centers"])), placed["window"]
    layout = venn.layout(*_six(values))
    return layout, draw.window(layout)


def _rounded(six: list[float]) -> list[float]:
    """As few digits as still have a diagram, so that the numbers shown are the numbers used."""
    for digits in (3, 5, 17):
        short = [float(f"{p:.{digits}g}") for p in six]
        with suppress(ValueError):
            if not math.isnan(venn.center_area(*short)):
                return short
    raise ValueError("That is as far as it goes: together the events cannot cover more than 1.")
