"""Signal detection: how well yes-or-no answers tell entailed pairs from the rest."""

import math
from numbers import Real
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    import pandas as pd

_z = NormalDist().inv_cdf


def d_prime(
    hits: int, misses: int, false_alarms: int, correct_rejections: int, correction: str = "auto"
) -> float:
    """d′ = z(hit rate) − z(false-alarm rate).

    A rate of 0 or 1 has no z. The "log-linear" correction adds 0.5 to all four counts; "auto"
    applies it only where a count is zero, and gives 0 if the answer is always the same.
    """
    counts = [hits, misses, false_alarms, correct_rejections]
    if not all(isinstance(count, Real) and 0 <= count < math.inf for count in counts):
        raise ValueError(f"The four counts must be numbers, zero or more, not {counts}.")
    if hits + misses == 0 or false_alarms + correct_rejections == 0:
        raise ValueError("d′ needs pairs of both kinds, entailed and not.")
    if correction not in ("auto", "log-linear"):
        raise ValueError(f'correction must be "auto" or "log-linear", not {correction!r}.')
    if correction == "auto" and 0 in (hits + false_alarms, misses + correct_rejections):
        return 0.0  # the correction would make a d′ out of nothing but unequal class sizes
    if 0 in counts and any(count % 1 for count in counts):
        raise ValueError(f"d′ needs counts, not rates, to correct a rate of 0 or 1: {counts}.")
    extra = 0.5 if correction == "log-linear" or 0 in counts else 0
    h, m, f, c = (count + extra for count in counts)
    return _z(h / (h + m)) - _z(f / (f + c))


class Confusion(NamedTuple):
    """The four ways that an answer can go."""

    hits: int
    misses: int
    false_alarms: int
    correct_rejections: int

    @classmethod
    def of(cls, observed: ArrayLike, predicted: ArrayLike) -> "Confusion":
        truth, answer = as_labels(observed), as_labels(predicted)
        if len(truth) != len(answer):
            raise ValueError(f"There are {len(truth)} labels but {len(answer)} predictions.")
        return cls(*np.bincount(2 * ~truth + ~answer, minlength=4).tolist())

    @property
    def hit_rate(self) -> float:
        return _share(self.hits, self.misses)

    @property
    def false_alarm_rate(self) -> float:
        return _share(self.false_alarms, self.correct_rejections)

    @property
    def accuracy(self) -> float:
        return _share(self.hits + self.correct_rejections, self.misses + self.false_alarms)

    @property
    def f_measure(self) -> float:
        return _share(2 * self.hits, self.misses + self.false_alarms)

    @property
    def d_prime(self) -> float:
        return d_prime(*self)

    @property
    def chi2(self) -> float:
        """Pearson's χ² for answers that ignore the truth, without Yates's correction."""
        h, m, f, c = self
        margins = (h + m) * (f + c) * (h + f) * (m + c)
        return sum(self) * (h * c - m * f) ** 2 / margins if margins else 0.0

    @property
    def p_value(self) -> float:
        return math.erfc(math.sqrt(self.chi2 / 2))

    def to_frame(self) -> "pd.DataFrame":
        """The table as the paper lays it out."""
        import pandas as pd

        cells = [[self.hits, self.false_alarms], [self.misses, self.correct_rejections]]
        return pd.DataFrame(
            cells, ["predicted true", "predicted false"], ["observed true", "observed false"]
        )


def roc_curve(observed: ArrayLike, scores: ArrayLike) -> "pd.DataFrame":
    """The false-alarm and hit rates of "true if the score is at least the threshold"."""
    import pandas as pd

    return pd.DataFrame(roc(observed, scores))


def auc(observed: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve: how often a true pair outscores a false one."""
    curve = roc(observed, scores)
    return float(np.trapezoid(curve["hit_rate"], curve["false_alarm_rate"]))


def as_labels(labels: ArrayLike) -> np.ndarray:
    """Labels as booleans. Anything else is refused: to NumPy, the string "FALSE" is true."""
    values = np.asarray(labels)
    if values.ndim == 1 and values.dtype == bool:
        return values
    # Compared as text, since pandas' NA refuses to be true or false.
    if values.ndim == 1 and (missing := np.isin(values.astype(str), ["nan", "None", "<NA>"]).sum()):
        raise ValueError(
            f"{missing} pairs have no label. Leave them out: pairs.dropna(subset=...)."
        )
    if values.ndim != 1 or not set(values.tolist()) <= {0, 1}:
        raise ValueError("Labels must be one True or False (or 1 for true, 0 for false) a pair.")
    return values.astype(bool)


def _share(part: int, rest: int) -> float:
    return part / (part + rest) if part + rest else math.nan


def roc(observed: ArrayLike, scores: ArrayLike) -> dict[str, np.ndarray]:
    """The columns of `roc_curve`, as arrays."""
    truth, values = as_labels(observed), np.asarray(scores, float)
    if truth.all() or not truth.any() or values.shape != truth.shape:
        raise ValueError(
            "An ROC curve needs pairs of both kinds, and one score for each pair, such as "
            "predict_proba(pairs)[:, 1]."
        )
    # A pair that cannot be scored is never called true, so it ranks last.
    negated, level = np.unique(np.where(np.isnan(values), np.inf, -values), return_inverse=True)
    curve = {"threshold": np.r_[np.inf, -negated]}
    for name, kind in (("false_alarm_rate", ~truth), ("hit_rate", truth)):
        curve[name] = np.r_[0, np.bincount(level, kind).cumsum() / kind.sum()]
    return curve
