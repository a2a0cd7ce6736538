"""One slider for the ROC point, the confusion matrix and d′."""

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from wordgeom.entailment.detection import Confusion, as_labels, roc_curve
from wordgeom.explore.base import Explorer, paragraph
from wordgeom.plots import detection as draw
from wordgeom.plots.stage import Stage


class ThresholdExplorer(Explorer):
    """Say "true" when the `probability` of a pair is above a threshold, and see what follows."""

    alt = (
        "A point on an ROC curve, the confusion matrix at that threshold, and two bell curves "
        "whose distance apart is d′."
    )

    def __init__(self, labels: ArrayLike, probability: ArrayLike) -> None:
        self._labels, self._probability = as_labels(labels), np.asarray(probability, float)
        if ((self._probability < 0) | (self._probability > 1)).any():
            raise ValueError("The probabilities must lie between 0 and 1.")
        self._stage = Stage(draw.threshold_panels(roc_curve(labels, probability)))
        self.threshold = widgets.FloatSlider(
            0.5, min=0, max=1, step=0.01, description="Threshold", layout={"width": "95%"}
        )
        super().__init__(
            "Lower the threshold until nearly every true pair is caught, and see the price in "
            "false alarms. Then raise it: are the surest answers any better than chance?",
            [self.threshold],
            [self.threshold],
            report_height=46,
        )

    def redraw(self) -> None:
        table = Confusion.of(self._labels, self._probability > self.threshold.value)
        self.picture.value = self._stage.frame(lambda: draw.at_threshold(table, self._stage.figure))
        note = " A count is zero, so d′ has the log-linear correction." if 0 in table else ""
        self.report.value = paragraph(
            f"Hit rate <b>{table.hit_rate:.2f}</b>, false-alarm rate "
            f"<b>{table.false_alarm_rate:.2f}</b>, d′ <b>{table.d_prime:.2f}</b>, accuracy "
            f"<b>{table.accuracy:.0%}</b>, F-measure <b>{table.f_measure:.2f}</b>.{note}"
        )
