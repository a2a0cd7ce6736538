"""The model behind `wordgeom score`: fitted to RTE in a reader's space, tested, and cached."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordgeom.cli.options import say
from wordgeom.entailment.detection import Confusion
from wordgeom.entailment.features import pair_features
from wordgeom.files import atomic_write, cache_folder
from wordgeom.lsa.space import Space
from wordgeom.text.datasets import RTE_SETS, rte
from wordgeom.text.embedding import known_share


class Model(NamedTuple):
    features: str
    coefficients: list[float]  # the constant first
    trained_on: int
    test: list[int]  # the four counts of a Confusion, on the RTE test pairs that could be scored
    fallback: str  # why these are not the features that were asked for

    def probability(self, space: Space, pairs: pd.DataFrame) -> np.ndarray:
        constant, *slopes = self.coefficients
        log_odds = constant + pair_features(space, pairs, self.features).to_numpy() @ slopes
        return (1 + np.tanh(log_odds / 2)) / 2  # the logistic function, without importing SciPy


def rte_pairs(part: str) -> pd.DataFrame:
    """The "dev" or the "test" sets of all three challenges."""
    return pd.concat([rte(name) for name in RTE_SETS if name.endswith(part)], ignore_index=True)


def rte_model(space: Space, features: str) -> Model:
    """The model of this space, from the cache if it has been fitted before."""
    path = cache_folder() / "models" / f"{_key(space, features)}.json"
    with suppress(OSError, ValueError, TypeError):
        return Model(**json.loads(path.read_bytes()))
    say("Fitting the model to the RTE pairs, once for this space.")
    model = _fit(space, features)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(json.dumps(model._asdict()).encode())
    return model


def _fit(space: Space, features: str) -> Model:
    from wordgeom.entailment.classifier import EntailmentClassifier

    dev, test = rte_pairs("dev"), rte_pairs("test")
    fallback = "" if features == "overlap" else _why_unfit(space, dev, features)
    classifier = EntailmentClassifier(space, "overlap" if fallback else features)
    probability = classifier.fit(dev, dev["entails"]).predict_proba(test)[:, 1]
    scored = ~np.isnan(probability)
    return Model(
        classifier.features,
        classifier.model_.coefficients.tolist(),
        len(dev) - classifier.n_skipped_,
        list(Confusion.of(test["entails"][scored], probability[scored] > 0.5)),
        fallback,
    )


def _why_unfit(space: Space, dev: pd.DataFrame, features: str) -> str:
    """Pairs that a space barely understands cannot teach what its geometry means."""
    if (share := known_share(space, dev["hypothesis"])) < 0.5:
        return f"This space knows only {share:.0%} of the words of the RTE hypotheses"
    if (share := pair_features(space, dev, features).notna().all(axis=1).mean()) < 0.5:
        return f"With {space.dims} dimensions, only {share:.0%} of the RTE pairs can be scored"
    return ""


def _key(space: Space, features: str) -> str:
    """Changes with the space, and with any of the code that a model depends on."""
    digest = hashlib.sha256(json.dumps([features, space.settings.to_json(), space.words]).encode())
    for array in (space.u.sum(axis=1), space.weights, space.singular_values):
        digest.update(array.tobytes())
    package = Path(__file__).parents[1]
    for pattern in ("text/*.py", "lsa/space.py", "entailment/*.py", "cli/rte_model.py"):
        for source in sorted(package.glob(pattern)):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
