"""Six probabilities, and the diagram that they make."""

import ipywidgets as widgets

from wordgeom import venn
from wordgeom.explore.base import Explorer, paragraph, row
from wordgeom.plots import venn as draw
from wordgeom.plots.stage import Stage

EXAMPLES = {
    "three related words": (0.35, 0.25, 0.15, 0.11, 0.06, 0.05),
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


class VennExplorer(Explorer):
    """Sliders for the six probabilities, in `sliders["a"]` to `sliders["bc"]`."""

    alt = (
        "Three circles to scale with their centre shaded, and estimates against the possible range."
    )

    def __init__(self) -> None:
        self.example = widgets.Dropdown(options=list(EXAMPLES), description="Example")
        self.sliders = {
            name: widgets.FloatSlider(
                value,
                max=1,
                step=0.005,
                readout_format=".3f",
                description=f"P({name.upper()})",
                style={"description_width": "80px"},
                layout={"width": "370px"},
            )
            for name, value in zip(venn.SIX, EXAMPLES[self.example.value], strict=True)
        }
        self._stage = Stage(draw.estimates_backdrop())
        sliders = list(self.sliders.values())
        super().__init__(
            "Raise P(AB), and watch the paper's estimate drop out of the possible range. "
            "Go on until no such events exist.",
            [self.example, row(widgets.VBox(sliders[:3]), widgets.VBox(sliders[3:]))],
            sliders,
            report_height=66,
        )
        self.example.observe(self._load_example, "value")

    def redraw(self) -> None:
        six = [slider.value for slider in self.sliders.values()]
        shown = EXAMPLES.get(self.example.value)
        if shown and list(shown) != six:
            self.example.value = None  # so that the same example can be picked again
        left, right = self._stage.figure.axes
        self.picture.value = self._stage.frame(
            lambda: (draw.diagram(six, left), draw.against_range(six, right))
        )
        low, high = venn.bounds(*six)
        estimate = venn.area_to_probability(venn.center_area(*six))
        verdict = (
            "is possible" if low - 1e-12 <= estimate <= high + 1e-12 else "is <b>impossible</b>"
        )
        drawn = ", ".join(f"P({n.upper()}) = {p:.3g}" for n, p in zip(venn.SIX, six, strict=True))
        self.report.value = paragraph(
            f"Drawn: {drawn}.<br>The centre {SHAPES[venn.center_shape(*six)]}. "
            f"The paper's estimate, {estimate:.3g}, {verdict} for these events."
        )

    def _load_example(self, _change: object) -> None:
        if self.example.value is not None:
            with self.held():
                for name, value in zip(venn.SIX, EXAMPLES[self.example.value], strict=True):
                    self.sliders[name].value = value
            self.refresh()
