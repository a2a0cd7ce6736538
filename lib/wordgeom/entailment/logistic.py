"""Logistic regression by Newton's method, with the statistics that the paper reports."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    import pandas as pd


def logistic(log_odds: np.ndarray | float) -> np.ndarray:
    """1 / (1 + exp(−log odds)), in a form that cannot overflow."""
    return (1 + np.tanh(log_odds / 2)) / 2


@dataclass(frozen=True)
class Logistic:
    """P(true) = 1 / (1 + exp(−(constant + features · coefficients)))."""

    names: tuple[str, ...]
    coefficients: np.ndarray  # the constant first
    errors: np.ndarray  # their standard errors
    chi2: float  # likelihood ratio against the constant alone
    df: int

    @property
    def p_value(self) -> float:
        from scipy.special import chdtrc

        return float(chdtrc(self.df, self.chi2)) if self.df else 1.0

    def probability(self, features: ArrayLike) -> np.ndarray:
        """P(true) for (n, features) rows."""
        return logistic(self.log_odds(features))

    def log_odds(self, features: ArrayLike) -> np.ndarray:
        return self.coefficients[0] + np.asarray(features, float) @ self.coefficients[1:]

    def summary(self) -> "pd.DataFrame":
        """Each coefficient with its 95% Wald interval, odds ratio and p value."""
        import pandas as pd
        from scipy.special import ndtr

        beta, margin = self.coefficients, NormalDist().inv_cdf(0.975) * self.errors
        table = {"coefficient": beta, "low": beta - margin, "high": beta + margin}
        with np.errstate(over="ignore"):
            table |= {"odds_ratio": np.exp(beta), "p": 2 * ndtr(-np.abs(beta / self.errors))}
        return pd.DataFrame(table, index=["constant", *self.names])


def fit_logistic(
    features: ArrayLike, labels: ArrayLike, penalty: float = 0.0, ceiling: ArrayLike = np.inf
) -> Logistic:
    """The maximum-likelihood fit of (n,) true or false labels to (n, k) features.

    `penalty` is a ridge on the coefficients of the standardised features (scikit-learn's 1 / C).
    No coefficient but the constant rises above its `ceiling`: with 0, features only count against.
    A feature that never varies gets the coefficient 0.
    """
    x, y = np.asarray(features, float), np.asarray(labels, bool)
    names = tuple(getattr(features, "columns", (f"x{i + 1}" for i in range(x.shape[1]))))
    if y.all() or not y.any():
        raise ValueError("Fitting needs pairs of both kinds, entailed and not, that can be scored.")
    if not np.isfinite(x).all():
        raise ValueError("The features must be finite. Leave out the rows that have a reason.")
    if not isinstance(penalty, int | float | np.number) or not 0 <= penalty < np.inf:
        raise ValueError(f"penalty must be a number, zero or more, not {penalty!r}.")
    mean, spread = x.mean(axis=0), x.std(axis=0)
    varies = spread > 1e-9
    # design = [1, x] @ standardise, so the raw coefficients are standardise @ beta.
    standardise = np.diag(np.r_[1, 1 / np.where(varies, spread, 1)])
    standardise[0, 1:] = -mean * np.diag(standardise)[1:]
    standardise = standardise[:, np.r_[True, varies]]
    design = np.c_[np.ones(len(x)), x] @ standardise
    ridge = np.diag(np.r_[0, np.full(varies.sum(), penalty)])

    highest = (
        np.r_[np.inf, (np.asarray(ceiling) * np.where(varies, spread, 1))[varies]]
        if np.isfinite(ceiling).any()
        else None
    )
    beta, covariance = _newton(design, y, ridge, highest)
    rate = y.mean()
    null = len(y) * (rate * np.log(rate) + (1 - rate) * np.log1p(-rate))
    errors = np.sqrt(np.diag(standardise @ covariance @ standardise.T))
    chi2 = max(2 * (_log_likelihood(design @ beta, y) - null), 0.0)
    errors = np.where(errors > 0, errors, np.nan)
    return Logistic(names, standardise @ beta, errors, float(chi2), int(varies.sum()))


def _newton(
    design: np.ndarray, y: np.ndarray, ridge: np.ndarray, highest: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    def objective(beta: np.ndarray) -> float:
        return _log_likelihood(design @ beta, y) - beta @ ridge @ beta / 2

    if not ridge.any() and np.linalg.matrix_rank(design) < design.shape[1]:
        raise ValueError("Some features repeat others on these pairs. Add pairs, or set penalty=1.")
    beta = np.zeros(design.shape[1]) if highest is None else np.minimum(highest, 0)
    for _ in range(50):
        p = logistic(design @ beta)
        information = design.T * (p * (1 - p)) @ design + ridge
        if np.linalg.eigvalsh(information)[0] < 1e-9:
            break
        step = np.linalg.solve(information, design.T @ (y - p) - ridge @ beta)
        if highest is not None:  # the nearest step that stays under the ceilings
            from scipy.optimize import lsq_linear

            root = np.linalg.cholesky(information).T
            step = lsq_linear(root, root @ step, (-np.inf, highest - beta), "bvls", 1e-14).x
        if np.abs(step).max() < 1e-8:
            return np.minimum(beta + step, np.inf if highest is None else highest), np.linalg.inv(
                information
            )
        floor = objective(beta) - 1e-9
        while objective(beta + step) < floor:
            step /= 2
        beta = beta + step
    raise ValueError(
        "The features separate the labels perfectly, so the unpenalised fit has no finite "
        "coefficients. Add pairs, or set penalty=1."
    )


def _log_likelihood(log_odds: np.ndarray, y: np.ndarray) -> float:
    return -float(np.logaddexp(0, np.where(y, -log_odds, log_odds)).sum())
