"""A fitted model: a few plain numbers, and the space that they were fitted in."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordgeom.entailment.features import Spaces, cases, feature_names, space_list
from wordgeom.entailment.logistic import Logistic, logistic
from wordgeom.entailment.metrics import in_chunks, text_pairs
from wordgeom.entailment.projection import Pair, Projection
from wordgeom.entailment.signature import signature
from wordgeom.files import PathLike, atomic_write
from wordgeom.text.embedding import WordSpace
from wordgeom.text.wordnet import WordNet

if TYPE_CHECKING:
    import pandas as pd

FORMAT, VERSION = "wordgeom model", 1


class Judgement(NamedTuple):
    probability: float  # that the text entails the hypothesis; NaN if there is a `reason`
    evidence: str  # the text, or the sentences of a long one that best support the hypothesis
    unsupported_words: tuple[str, ...]  # of the hypothesis, by that evidence
    reason: str


@dataclass(frozen=True, eq=False)
class Model:
    """Says how likely a text is to entail a hypothesis, and why."""

    spaces: list[WordSpace]
    features: str
    regression: Logistic = field(repr=False)
    about: dict[str, Any] = field(default_factory=dict)  # what it was fitted to, and how it did
    wordnet: WordNet | None = field(default=None, repr=False)  # where there are no files to read

    def judge(self, text: str, hypothesis: str) -> Judgement:
        return self.judge_all([(text, hypothesis)])[0]

    def judge_all(
        self, pairs: Sequence[Pair], projections: Sequence[Projection] = ()
    ) -> list[Judgement]:
        """Judge a few hundred pairs at once. Pass their `projections` if you have them."""
        constant, *weights = self.regression.coefficients.tolist()
        judgements = []
        for some in cases(self.spaces, self.features, pairs, self.wordnet, projections):
            scored = [
                (constant + sum(map(mul, weights, c.values)), c) for c in some if not c.reason
            ]
            log_odds, best = max(scored, key=lambda found: found[0], default=(math.nan, some[0]))
            judgements.append(
                Judgement(
                    float(logistic(log_odds)), best.evidence, best.unsupported_words, best.reason
                )
            )
        return judgements

    def explain(self, pairs: "pd.DataFrame") -> "pd.DataFrame":
        """A row for each pair: probability, evidence, unsupported_words and reason."""
        import pandas as pd

        rows = in_chunks(Model.judge_all, self, rows=text_pairs(pairs))
        return pd.DataFrame(rows, pairs.index, list(Judgement._fields)).astype(
            {"probability": float}
        )

    def predict_proba(self, pairs: "pd.DataFrame") -> np.ndarray:
        """(n, 2): the probabilities of not entailing, and of entailing."""
        p = self.explain(pairs)["probability"].to_numpy()
        return np.column_stack([1 - p, p])

    def decision_function(self, pairs: "pd.DataFrame") -> np.ndarray:
        """The log odds. A pair that cannot be scored ranks last, so scoring="roc_auc" works."""
        no, yes = np.log(self.predict_proba(pairs).clip(1e-300)).T
        return np.nan_to_num(yes - no, nan=-1000)

    def predict(self, pairs: "pd.DataFrame") -> np.ndarray:
        return self.predict_proba(pairs)[:, 1] > 0.5

    def summary(self) -> "pd.DataFrame":
        """Each coefficient with its 95% interval, odds ratio and p value."""
        return self.regression.summary()

    def save(self, path: PathLike) -> None:
        """Write a small JSON file. It holds no word of the pairs or of the space."""
        write_model_file(path, self.to_json())

    def to_json(self) -> dict[str, Any]:
        fit = self.regression
        names = ["constant", *fit.names]
        return {
            "kind": "entailment",
            "features": self.features,
            "coefficients": dict(zip(names, fit.coefficients.tolist(), strict=True)),
            "errors": [None if math.isnan(error) else error for error in fit.errors.tolist()],
            "chi2": fit.chi2,
            "df": fit.df,
            "about": self.about,
            "spaces": [signature(space) for space in self.spaces],
        }

    @classmethod
    def from_json(
        cls, fields: dict[str, Any], space: Spaces | None, wordnet: WordNet | None = None
    ) -> "Model":
        """The model that `to_json` described. `space` is taken on trust; `load_model` checks it."""
        spaces = space_list(space, fields["features"])
        names = feature_names(fields["features"], spaces)
        beta = np.array([fields["coefficients"][name] for name in ["constant", *names]], float)
        if not np.isfinite(beta).all():
            raise TypeError("The coefficients must be numbers.")
        errors = np.array(fields["errors"], float).reshape(beta.shape)
        fit = Logistic(tuple(names), beta, errors, fields["chi2"], fields["df"])
        return cls(spaces, fields["features"], fit, dict(fields["about"]), wordnet)


def write_model_file(path: PathLike, fields: dict[str, Any]) -> None:
    fields = {"format": FORMAT, "version": VERSION} | fields
    with atomic_write(path) as file:
        file.write(json.dumps(fields, indent=1, allow_nan=False).encode() + b"\n")
