"""Fitting a model to labelled pairs, as a scikit-learn estimator."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from wordgeom.entailment.detection import as_labels
from wordgeom.entailment.features import Spaces, fit_features, pair_features, space_list
from wordgeom.entailment.model import Model
from wordgeom.files import PathLike


class EntailmentClassifier(ClassifierMixin, BaseEstimator):
    """Says whether each text entails its hypothesis, from a DataFrame with those two columns.

    `space` is one space or a list. `features` is "paper" (perpendicular length and parallel
    cosine), "cosine", "overlap", "residual" or "wordnet". `penalty` is a ridge on the standardised
    coefficients: by default none, as in the paper, and 1 for the last two.

    A pair that cannot be scored is left out of the fit, has probability NaN, and is never
    predicted true; `explain` gives the reason. The methods are those of the fitted `model_`.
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
        fit = fit_features(table[scored], labels[scored], self.features, self.penalty)
        about = {"trained_on": int(scored.sum())}
        self.model_ = Model(space_list(self.space, self.features), self.features, fit, about)
        self.classes_ = np.array([False, True])
        self.n_skipped_ = int((~scored).sum())
        self.intercept_, self.coef_ = fit.coefficients[:1], fit.coefficients[None, 1:]
        return self

    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        return self._fitted().predict_proba(X)

    def decision_function(self, X: pd.DataFrame) -> np.ndarray:
        return self._fitted().decision_function(X)

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self._fitted().predict(X)

    def explain(self, X: pd.DataFrame) -> pd.DataFrame:
        return self._fitted().explain(X)

    def summary(self) -> pd.DataFrame:
        return self._fitted().summary()

    def save(self, path: PathLike) -> None:
        self._fitted().save(path)

    def _fitted(self) -> Model:
        check_is_fitted(self)
        if self.features != self.model_.features:
            raise ValueError("The features have changed since the model was fitted. Fit it again.")
        return self.model_
