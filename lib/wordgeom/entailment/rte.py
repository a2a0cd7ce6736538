"""The model that `wordgeom score` uses: fitted to the RTE pairs in a reader's space, and cached."""

import hashlib
import json
import sys
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np

from wordgeom.english.made import made_pairs
from wordgeom.entailment.detection import Confusion, auc
from wordgeom.entailment.features import BY_WORD, Spaces, fit_features, pair_features, space_list
from wordgeom.entailment.logistic import fit_logistic
from wordgeom.entailment.metrics import text_pairs
from wordgeom.entailment.model import Model
from wordgeom.entailment.saved import load_model
from wordgeom.entailment.signature import signature
from wordgeom.files import cache_folder
from wordgeom.text.embedding import WordSpace, known_share

if TYPE_CHECKING:
    import pandas as pd

RECIPE = 9  # raise this when the same space would give another model


def rte_model(space: Spaces | None, features: str = "wordnet", *, progress: bool = False) -> Model:
    """The model of this space, fitted to the development pairs of RTE-1, 2 and 3.

    Its `about` has how it did on their test pairs. A space that cannot read RTE cannot teach what
    the paper's metrics mean, so "paper" and "cosine" then give way to "overlap".
    """
    spaces = space_list(space, features)
    recipe = json.dumps([RECIPE, features, [signature(one) for one in spaces]])
    path = cache_folder() / "models" / f"{hashlib.sha256(recipe.encode()).hexdigest()[:16]}.json"
    # A reader's own kind of space may change in ways that its signature does not show.
    if not all(type(one).__module__.startswith("wordgeom.") for one in spaces):
        return _fit(spaces, features)
    with suppress(OSError, ValueError):
        return cast(Model, load_model(path, spaces))
    if progress:
        print("Fitting the model to the RTE pairs, once for this space.", file=sys.stderr)
    model = _fit(spaces, features)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        model.save(path)
    return model


def rte_pairs(part: str) -> "pd.DataFrame":
    """The "dev" or the "test" sets of all three challenges."""
    import pandas as pd

    from wordgeom.text.datasets import RTE_SETS, rte

    return pd.concat([rte(name) for name in RTE_SETS if name.endswith(part)], ignore_index=True)


def _fit(spaces: list[WordSpace], features: str) -> Model:
    import pandas as pd

    dev, test = rte_pairs("dev"), rte_pairs("test")
    x = pair_features(spaces, dev, features).dropna()
    if features not in (*BY_WORD, "overlap") and (why := _why_unfit(spaces, dev, len(x))):
        model = _fit([], "overlap")
        return replace(model, about=model.about | {"fallback": why})
    y = dev["entails"][x.index].to_numpy(bool)
    fit, about = fit_features(x, y, features), {"trained_on": len(x)}
    if features == "wordnet":
        # RTE's true pairs are loose paraphrases, so alone it forgives too much. The made pairs
        # may make any weight stricter, but none more lenient.
        made = pd.DataFrame(made_pairs(text_pairs(dev)), columns=["text", "hypothesis", "entails"])
        more = pair_features(spaces, made, features).dropna()
        labels = np.r_[y, made["entails"][more.index]]
        fit = fit_logistic(pd.concat([x, more]), labels, 1.0, ceiling=fit.coefficients[1:])
        # And a hypothesis with an unsupported word is never accepted, however long it is.
        step = 1 + fit.names.index("any_unsupported")
        fit.coefficients[step] = min(fit.coefficients[step], -fit.coefficients[0])
        about["made"] = len(more)

    model = Model(spaces, features, fit)
    p = model.predict_proba(test)[:, 1]
    truth, p = test["entails"][~np.isnan(p)], p[~np.isnan(p)]
    tested = {"test": list(Confusion.of(truth, p > 0.5)), "test_auc": auc(truth, p)}
    return replace(model, about=about | tested)


def _why_unfit(spaces: list[WordSpace], dev: "pd.DataFrame", scored: int) -> str:
    if (share := min(known_share(space, dev["hypothesis"]) for space in spaces)) < 0.5:
        return f"This space knows only {share:.0%} of the words of the RTE hypotheses"
    if (share := scored / len(dev)) < 0.5:
        return f"With {spaces[0].dims} dimensions, only {share:.0%} of the RTE pairs can be scored"
    return ""
