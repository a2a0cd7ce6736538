"""The RTE pairs behind the projection explorer, their cloud, and the models fitted to them.

A notebook works each out when it is first wanted. A page is given them all, as plain JSON.
"""

import functools
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from wordgeom.entailment.model import Model
from wordgeom.entailment.projection import project_all
from wordgeom.explore.scene import Values

FEWEST = 100  # pairs that a model is fitted to


class RtePairs:
    def __init__(self, space: Any, data: Values, wordnet: Callable[[], Any] | None = None) -> None:
        if not data:
            from wordgeom.text.datasets import rte

            data = rte("rte1_dev")[["text", "hypothesis", "entails"]].to_dict("list")  # type: ignore[assignment]
        self.data, self._wordnet = dict(data), wordnet
        self.pairs = list(zip(data["text"], data["hypothesis"], strict=True))
        self.entails = np.array(data["entails"])
        self.space = functools.cache(lambda k: space if k == space.dims else space.truncate(k))
        self.cloud, self.model = functools.cache(self._cloud), functools.cache(self._model)
        self.search = functools.lru_cache(1)(self._search)

    def ready(self, dims: int, features: str) -> bool:
        return f"{features} {dims}" in self.data

    def _search(self, query: str) -> np.ndarray:
        """Whether each pair holds every word of the query."""
        words = query.lower().split()
        return np.array([all(w in f"{t} {h}".lower() for w in words) for t, h in self.pairs])

    def _cloud(self, dims: int) -> np.ndarray:
        """Each pair's perpendicular length and parallel cosine, (n, 2); NaN if it has none."""
        if (key := f"cloud {dims}") not in self.data:
            self.data[key] = [
                [None, None]
                if p.reason
                else [round(p.perpendicular_length, 6), round(p.parallel_cosine, 6)]
                for p in project_all(self.space(dims), self.pairs)
            ]
        return np.array(self.data[key], float)

    def _model(self, dims: int, features: str) -> Model | None:
        """None where too few pairs can be scored, as when nearly every text fills the space."""
        if (key := f"{features} {dims}") not in self.data:
            self.data[key] = _fit(self.space(dims), features)
        if self.data[key] is None:
            return None
        tables = self._wordnet() if self._wordnet and features != "paper" else None
        return Model.from_json(self.data[key], self.space(dims), wordnet=tables)


def _fit(space: Any, features: str) -> Values | None:
    import wordgeom as wg

    with suppress(ValueError), warnings.catch_warnings(action="ignore", category=UserWarning):
        if features == "paper":  # the paper had the first development set alone
            pairs = wg.rte("rte1_dev")
            model = wg.EntailmentClassifier(space).fit(pairs, pairs["entails"]).model_
        else:
            model = wg.rte_model(space, features)
        if model.features == features and model.about["trained_on"] >= FEWEST:
            return model.to_json()
    return None
