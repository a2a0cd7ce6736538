"""The paper's experiment, with its settings in the reader's hands."""

import math
from typing import Any

import ipywidgets as widgets

from wordgeom import venn
from wordgeom.explore.base import Explorer, paragraph, row
from wordgeom.plots import simulation as draw
from wordgeom.plots.stage import Stage

COPIES = 4_000
TRIALS = {f"{10**n:,}": 10**n for n in range(2, 9)} | {"endless": math.inf}
MODELS: dict[str, tuple[dict[str, Any], float]] = {  # settings, and the top of the picture
    "three fair coins": ({"model": "fair"}, 0.3),
    "independent, below 0.5": ({"model": "independent", "highest": 0.5}, 0.25),
    "independent, below 1": ({"model": "independent"}, 1.2),
    "dependent": ({"model": "dependent"}, 0.9),
}


class SimulationExplorer(Explorer):
    """Controls for `trials`, `model` and `k`. The copies on show are in `runs`."""

    alt = "S, kS + kS² and P(ABC) for copies sorted by P(ABC), and the size of each copy's error."

    def __init__(self) -> None:
        self.model = widgets.Dropdown(options=list(MODELS), description="Model")
        self.trials = widgets.SelectionSlider(
            options=TRIALS, value=10**4, description="Trials", layout={"width": "380px"}
        )
        self.k = widgets.FloatSlider(
            venn.PAPER_K,
            min=0.4,
            max=1,
            step=0.0005,
            readout_format=".4f",
            description="k",
            layout={"width": "686px", "max_width": "98%"},
        )
        self._stages: dict[str, Stage] = {}
        self._simulated: tuple | None = None
        super().__init__(
            "Raise the trials and watch the band narrow. Then do the same for dependent events: "
            "can any k close the gap?",
            [row(self.model, self.trials), self.k],
            [self.model, self.trials, self.k],
            report_height=48,
        )

    def redraw(self) -> None:
        model, trials, k = self.model.value, self.trials.value, self.k.value
        if self._simulated != (model, trials):
            settings, top = MODELS[model]
            with self.working("Simulating…"):
                self.runs = venn.simulate(trials, COPIES, **settings)
                if model not in self._stages:
                    self._stages[model] = Stage(draw.band_backdrop(COPIES, top))
            self._simulated = model, trials
        stage = self._stages[model]
        left, right = stage.figure.axes

        def both_panels() -> None:
            draw.draw_band(left, self.runs, k)
            draw.draw_errors(right, self.runs, k)

        self.picture.value = stage.frame(both_panels)
        area, truth = self.runs["area"], self.runs["abc"]
        best = venn.fit_k(area, truth)
        now, least = (venn.rms_error(venn.area_to_probability(area, x), truth) for x in (k, best))
        self.report.value = paragraph(
            f"With k = {k:.4f} the root-mean-square error is <b>{now:.2g}</b>. "
            f"The best k, <b>{best:.4f}</b>, leaves {least:.2g}.<br>"
            f"Copies with no layout, left out: {area.isna().sum():,} of {COPIES:,}."
        )
