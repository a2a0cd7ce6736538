"""Features and a logistic regression, as a scikit-learn estimator."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from wordgeom.entailment.detection import as_labels
from wordgeom.entailment.features import Spaces, pair_features
from wordgeom.entailment.logistic import fit_logistic


class EntailmentClassifier(ClassifierMixin, BaseEstimator):
    """Says whether each text entails its hypothesis, from a DataFrame with those two columns.

    `space` is one space or a list. `features` is "paper" (perpendicular length and parallel
    cosine), "cosine", "overlap" or "residual". `penalty` is a ridge on the standardised
    coefficients: by default none, as in the paper, and 1 for the many residual features.

    A pair that cannot be scored is left out of the fit, has probability NaN, and is never
    predicted true; `wg.basis_metrics` gives the reason. Nor is a text scored if it has over 100
    distinct words and they span over half of the space.
    """

    def __init__(
        self, space: Spaces | None = None, features: str = "paper", penalty: float | None = None
    ) -> None:
        self.space = space
        self.features = features
        self.penalty = penalty

    def fit(self, X: pd.DataFrame, y: ArrayLike) -> "EntailmentClassifier":
        table, labels = pair_features(self.space, X, self.features), as_labels(y)
        if len(table) != len(labels):
            raise ValueError(f"There are {len(table)} pairs but {len(labels)} labels.")
        shuffled = isinstance(y, pd.Series) and not y.index.equals(X.index)
        if shuffled and set(pd.Series(y).index) == set(X.index):
            raise ValueError("The labels are in another order than the pairs: use y[X.index].")
        scored = table.notna().all(axis=1).to_numpy()
        if scored.mean() < 0.5:
            warnings.warn(
                f"Only {scored.sum()} of {len(scored)} pairs can be scored in this space, and the "
                "fit uses those alone. wg.basis_metrics says why.",
                stacklevel=2,
            )
        penalty = float(self.features == "residual") if self.penalty is None else self.penalty
        self.model_ = fit_logistic(table[scored], labels[scored], penalty)
        self.classes_ = np.array([False, True])
        self.n_skipped_ = int((~scored).sum())
        self.intercept_ = self.model_.coefficients[:1]
        self.coef_ = self.model_.coefficients[None, 1:]
        return self

    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        """(n, 2): the probabilities of not entailing, and of entailing."""
        check_is_fitted(self)
        p = self.model_.probability(self._features(X))
        return np.column_stack([1 - p, p])

    def decision_function(self, X: pd.DataFrame) -> np.ndarray:
        """The log odds. A pair that cannot be scored ranks last, so scoring="roc_auc" works."""
        check_is_fitted(self)
        return np.nan_to_num(self.model_.log_odds(self._features(X)), nan=-1000)

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self.predict_proba(X)[:, 1] > 0.5

    def summary(self) -> pd.DataFrame:
        """Each coefficient with its 95% interval, odds ratio and p value."""
        check_is_fitted(self)
        return self.model_.summary()

    def _features(self, X: pd.DataFrame) -> pd.DataFrame:
        table = pair_features(self.space, X, self.features)
        if tuple(table.columns) != self.model_.names:
            raise ValueError("The features have changed since the model was fitted. Fit it again.")
        return table
