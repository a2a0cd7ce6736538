"""Gram-Schmidt, step by step, in three dimensions that the reader can turn."""

from html import escape

import ipywidgets as widgets

from wordgeom.entailment.basis import gram_schmidt_steps
from wordgeom.explore.base import Explorer, paragraph, row
from wordgeom.plots import basis as draw
from wordgeom.plots.stage import Stage

EXAMPLES = {
    "three independent vectors": [(1.6, -0.3, 0), (0.9, 1.4, 0.1), (0.7, 0.9, 1.3)],
    "the third depends on the others": [(1.2, -0.5, 0.1), (0.1, 1.3, 0.4), (1.3, 0.8, 0.5)],
    "two are nearly parallel": [(0.8, 1.3, 0.2), (0.7, 1.3, 0.55), (1.2, -0.6, 0.9)],
}
STEPS = 3 * len(draw.PHASES)


class GramSchmidtExplorer(Explorer):
    """Vector, shadow, remainder, new axis: four steps for each of three vectors."""

    alt = (
        "A vector rises above the plane of two axes. Its shadow lies in the plane, and the "
        "remainder joins the shadow's tip to its own at a right angle."
    )

    def __init__(self) -> None:
        self.example = widgets.Dropdown(
            options=list(EXAMPLES), description="Vectors", layout={"width": "360px"}
        )
        self.step = widgets.IntSlider(STEPS - 1, 1, STEPS, description="Step")
        self.turn = widgets.IntSlider(
            25, -180, 180, 5, description="Turn", layout={"width": "360px"}
        )
        self.tilt = widgets.IntSlider(20, 0, 45, 5, description="Tilt")
        self._ax = draw.scene()
        self._stage = Stage(self._ax.figure)  # type: ignore[arg-type]
        controls = [self.example, self.step, self.turn, self.tilt]
        super().__init__(
            "Drag Step from the start. Then turn the scene until the blue plane is edge on, to "
            "see the right angle. What happens when the third vector depends on the others?",
            [row(*controls[:2]), row(*controls[2:])],
            controls,
            report_height=30,
        )

    def redraw(self) -> None:
        caption, self.picture.value = self._frame(self.step.value)
        self.report.value = paragraph(escape(caption))

    def frames(self) -> list[tuple[str, bytes]]:
        return [self._frame(step) for step in range(1, STEPS + 1)]

    def _frame(self, step: int) -> tuple[str, bytes]:
        steps = gram_schmidt_steps(EXAMPLES[self.example.value])
        moment = (steps, *divmod(step - 1, len(draw.PHASES)))
        view = (self.turn.value, self.tilt.value, self._ax)
        png = self._stage.frame(lambda: draw.gram_schmidt_step(*moment, *view))
        return draw.step_caption(*moment), png
