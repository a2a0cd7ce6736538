"""How much of a result is luck: repeated splits, cross-validation, intervals, a paired test."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import bdtr

from wordgeom.entailment.detection import Confusion, as_labels, auc
from wordgeom.entailment.logistic import fit_logistic


class PairedTest(NamedTuple):
    only_first: int  # pairs that the first model gets right and the second wrong
    only_second: int
    z: float
    p: float


def split(labels: ArrayLike, true: int = 135, false: int = 124, seed: int = 0) -> np.ndarray:
    """A mask of training pairs, drawn at random. The default class counts are the paper's."""
    y, rng = as_labels(labels), np.random.default_rng(seed)
    if true >= y.sum() or false >= (~y).sum():
        raise ValueError(f"A split needs more than {true} true pairs and {false} false ones.")
    train = np.zeros(len(y), dtype=bool)
    for kind, count in ((y, true), (~y, false)):
        train[rng.choice(np.flatnonzero(kind), count, replace=False)] = True
    return train


def repeat_splits(features: pd.DataFrame, labels: ArrayLike, n: int = 1000) -> pd.DataFrame:
    """The paper's experiment on the splits of seeds 0 to n − 1, a row a split."""
    x, y = features.to_numpy(float), as_labels(labels)
    rows = []
    for seed in range(n):
        train = split(y, seed=seed)
        usable = train & np.isfinite(x).all(axis=1)
        model = fit_logistic(x[usable], y[usable])
        row = dict(zip(["constant", *features.columns], model.coefficients, strict=True))
        row["model_p"] = model.p_value
        answers = model.probability(x) > 0.5
        for half, mask in (("train", train), ("test", ~train)):
            table = Confusion.of(y[mask], answers[mask])
            for name in (*Confusion._fields, "hit_rate", "false_alarm_rate", "d_prime", "p_value"):
                row[f"{half}_{name}"] = getattr(table, name)
        rows.append(row)
    return pd.DataFrame(rows)


def cross_validate(
    features: pd.DataFrame,
    labels: ArrayLike,
    penalty: float = 0.0,
    repeats: int = 10,
    ceiling: float = np.inf,
) -> pd.Series:
    """Accuracy, d′ and AUC of 10-fold cross-validation, averaged over `repeats` shuffles."""
    x, y = features.to_numpy(float), as_labels(labels)
    scores = []
    for seed in range(repeats):
        fold, p = np.random.default_rng(seed).permutation(len(y)) % 10, np.empty(len(y))
        for k in range(10):
            train = (fold != k) & np.isfinite(x).all(axis=1)
            p[fold == k] = fit_logistic(x[train], y[train], penalty, ceiling).probability(
                x[fold == k]
            )
        scores.append(_scores(y, p))
    return pd.DataFrame(scores).mean()


def bootstrap(labels: ArrayLike, probability: ArrayLike, resamples: int = 1000) -> pd.DataFrame:
    """Accuracy, d′ and AUC (rows), each with its 95% percentile interval: value, low, high."""
    y, p = as_labels(labels), np.asarray(probability, float)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(y), size=len(y)) for _ in range(resamples))
    again = pd.DataFrame([_scores(y[i], p[i]) for i in draws if y[i].any() and not y[i].all()])
    return pd.DataFrame(
        {"value": _scores(y, p), "low": again.quantile(0.025), "high": again.quantile(0.975)},
        index=again.columns,
    )


def side_by_side(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Several results of `bootstrap` as one table to read, a row each."""
    forms = {"accuracy": "{:.1%} ({:.1%} to {:.1%})", "d_prime": "{:.2f} ({:.2f} to {:.2f})"}
    forms["auc"] = forms["d_prime"]
    rows = [[form.format(*t.loc[name]) for name, form in forms.items()] for t in tables.values()]
    return pd.DataFrame(rows, list(tables), ["accuracy", "d′", "AUC"])


def mcnemar(labels: ArrayLike, first: ArrayLike, second: ArrayLike) -> PairedTest:
    """McNemar's exact two-sided test, on the pairs that only one of two models gets right."""
    y = as_labels(labels)
    _, only_first, only_second, _ = Confusion.of(as_labels(first) == y, as_labels(second) == y)
    p = min(1.0, 2 * float(bdtr(min(only_first, only_second), only_first + only_second, 0.5)))
    z = (only_first - only_second) / max(only_first + only_second, 1) ** 0.5
    return PairedTest(only_first, only_second, z, p)


def _scores(y: np.ndarray, p: np.ndarray) -> dict[str, float]:
    table = Confusion.of(y, p > 0.5)
    return {"accuracy": table.accuracy, "d_prime": table.d_prime, "auc": auc(y, p)}
