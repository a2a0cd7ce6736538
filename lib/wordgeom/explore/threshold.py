"""One threshold for the ROC point, the confusion matrix and d′."""

import bisect
import math

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.entailment.detection import Confusion, as_labels, roc
from wordgeom.explore.scene import Control, Drag, Pointer, Refusal, Scene, Values, View
from wordgeom.plots.marks import fixed
from wordgeom.plots.panels import detection as draw

MOST_SAVED = 5_000  # pairs whose labels and scores are stored with a notebook's output


class Threshold(Scene):
    """Row k of the ROC curve says "true" to the k highest of the different probabilities."""

    kind = "threshold"
    hint = (
        "Drag the cut to the left until nearly every true pair is caught, and see the price in "
        "false alarms. Then drag the point down the curve: are the surest answers any "
        "better than chance?"
    )

    def __init__(self, labels: ArrayLike, probability: ArrayLike) -> None:
        self.labels, self.probability = as_labels(labels), np.asarray(probability, float)
        if ((self.probability < 0) | (self.probability > 1)).any():
            raise ValueError("The probabilities must lie between 0 and 1.")
        curve = roc(self.labels, self.probability)
        self._levels = curve["threshold"][np.isfinite(curve["threshold"])]
        rates = np.c_[curve["false_alarm_rate"], curve["hit_rate"]]
        self._curve = rates[: len(self._levels) + 1]  # a pair with no score is never called true
        self._kinds = np.bincount(self.labels)
        self.public = len(self.labels) <= MOST_SAVED
        self.values = {"threshold": 0.5}

    def saved_data(self) -> Values:
        return self.page_data() if self.public else {}

    def page_data(self) -> Values:
        scores = [None if math.isnan(p) else p for p in self.probability.tolist()]
        return {"labels": self.labels.astype(int).tolist(), "probability": scores}

    def controls(self, values: Values) -> list[list[Control]]:
        return [[Control("threshold", "number", "Threshold")]]

    def view(self, values: Values, pointer: Pointer) -> View:
        if not -0.01 <= (threshold := values["threshold"]) <= 1:
            raise Refusal("The threshold is a probability, from 0 to 1.", "threshold")
        table = self._table(self._row(threshold))
        note = " A count is zero, so for d′ each count has ½ added." if 0 in table else ""
        return View(
            [draw.two_bells(table), draw.roc(self._curve, table), draw.confusion(table)],
            f"Saying “true” when the probability is above {threshold}: hit rate "
            f"<b>{table.hit_rate:.2f}</b>, false-alarm rate <b>{table.false_alarm_rate:.2f}</b>, "
            f"d′ <b>{fixed(table.d_prime)}</b>, accuracy <b>{table.accuracy:.0%}</b>, "
            f"F-measure <b>{table.f_measure:.2f}</b>.{note} The arrow keys step through all "
            f"{len(self._curve):,} thresholds that give different answers.",
        )

    def dragged(self, values: Values, drag: Drag) -> Values:
        rows = range(len(self._curve))
        if drag.keys:
            way = -1 if drag.target == "cut" else 1
            row = min(max(self._row(values["threshold"]) + way * drag.keys, 0), rows[-1])
        elif drag.target == "point":
            row = int(np.linalg.norm(self._curve - drag.end, axis=1).argmin())
        else:

            def short_of_pointer(row: int) -> float:
                return drag.end[0] - draw.cut(self._table(row))

            past = bisect.bisect(rows, 0.0, key=short_of_pointer)
            row = min(rows[max(past - 1, 0) : past + 1], key=lambda r: abs(short_of_pointer(r)))
        return {"threshold": self._threshold(row)}

    def _row(self, threshold: float) -> int:
        return int((self._levels > threshold).sum())

    def _table(self, row: int) -> Confusion:
        false, true = self._kinds.tolist()
        false_alarms, hits = (round(count) for count in self._curve[row] * self._kinds)
        return Confusion(hits, true - hits, false_alarms, false - false_alarms)

    def _threshold(self, row: int) -> float:
        """The number of fewest digits that gives this row."""
        above = float(self._levels[row - 1]) if row else 1.01
        below = float(self._levels[row]) if row < len(self._levels) else 0 if above else -0.01
        short = (round((above + below) / 2, places) for places in range(2, 17))
        return next((t for t in short if below <= t < above and t <= 1), below)
