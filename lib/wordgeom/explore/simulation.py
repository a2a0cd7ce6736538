"""The paper's experiment, with its settings in the reader's hands."""

import functools
from typing import Any

import numpy as np

from wordgeom import venn
from wordgeom.explore.scene import Control, Pointer, Scene, Values, View, same
from wordgeom.plots.marks import number
from wordgeom.plots.panels import simulation as draw

COPIES = 4_000
TRIALS = [*((f"{10**n:,}", 10**n) for n in range(2, 9)), ("endless", "inf")]
MODELS: dict[str, tuple[dict[str, Any], float]] = {  # settings, and the top of the picture
    "three fair coins": ({"model": "fair"}, 0.3),
    "independent, below 0.5": ({"model": "independent", "highest": 0.5}, 0.25),
    "independent, below 1": ({"model": "independent"}, 1.2),
    "dependent": ({"model": "dependent"}, 1.0),
}


class Simulation(Scene):
    kind = "simulation"
    hint = (
        "Raise the trials and watch the band narrow. Then do the same for dependent events: "
        "can any k close the gap? Point at a dot to read its copy's values."
    )

    def __init__(self) -> None:
        self.values = {"model": "three fair coins", "trials": 10**4, "k": venn.PAPER_K}

    def controls(self, values: Values) -> list[list[Control]]:
        return [
            [
                Control("model", "choice", "Model", options=same(*MODELS)),
                Control("trials", "steps", "Trials", 300, TRIALS),
            ],
            [Control("k", "slider", "k", range=(0.4, 1.0, 0.0005))],
        ]

    def view(self, values: Values, pointer: Pointer) -> View:
        k, copies = values["k"], simulated(values["model"], values["trials"])
        area, truth = (copies[name][copies["order"]] for name in ("area", "abc"))
        runs = {"area": area, "estimate": venn.area_to_probability(area, k), "abc": truth}
        best = venn.fit_k(area, truth)
        now, least = (venn.rms_error(venn.area_to_probability(area, x), truth) for x in (k, best))
        at = {pointer.target: pointer.at}.get
        return View(
            [
                draw.band(runs, MODELS[values["model"]][1], at("band")),
                draw.errors(runs, at("errors")),
            ],
            f"With k = {k:.4f} the root-mean-square error is <b>{number(now, 2)}</b>. The best k, "
            f"<b>{best:.4f}</b>, leaves {number(least * (least > 1e-15), 2)}. "
            f"Copies with no layout, left out: {np.isnan(area).sum():,} of {COPIES:,}.",
        )


@functools.cache
def simulated(model: str, trials: float | str) -> dict[str, np.ndarray]:
    """The columns of `venn.simulate`, and the `order` that sorts them by P(ABC)."""
    runs = venn.simulate_arrays(float(trials), COPIES, **MODELS[model][0])
    return runs | {"order": np.argsort(runs["abc"], kind="stable")}
