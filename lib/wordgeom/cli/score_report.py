"""What `wordgeom score` writes: a table that is safe in a spreadsheet, and how far to trust it."""

import json
import re
from typing import Any

import pandas as pd
from tqdm import tqdm

from wordgeom.cli.rte_model import Model, rte_pairs
from wordgeom.entailment.detection import Confusion
from wordgeom.entailment.features import TOO_WIDE
from wordgeom.entailment.metrics import basis_metrics
from wordgeom.lsa.space import Space
from wordgeom.text.pairs import free_name

_BATCH = 5_000  # pairs to a step of the progress bar
# A spreadsheet that expects semicolons or tabs starts a new cell after one, or after a line break.
_FORMULA = re.compile(r"""^(?=[\s\0]*[=+\-@])|(?<=[;\t\n])(?="?[=+\-@])""")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")


def score_pairs(model: Model, space: Space, pairs: pd.DataFrame) -> pd.DataFrame:
    parts = []
    with tqdm(desc="Scoring", total=len(pairs), unit=" pairs", disable=len(pairs) <= _BATCH) as bar:
        for start in range(0, len(pairs), _BATCH):
            batch = pairs.iloc[start : start + _BATCH]
            parts.append(basis_metrics(space, batch))
            parts[-1].insert(0, "probability", model.probability(space, batch))
            bar.update(len(batch))
    scores = pd.concat(parts)
    # Overlap needs no space, but a row with a reason must not be called entailed.
    scores["probability"] = scores["probability"].where(scores["reason"] == "")
    unscored = scores["probability"].isna()
    why = "There are only stop words." if model.features == "overlap" else TOO_WIDE
    scores.loc[unscored & (scores["reason"] == ""), "reason"] = why
    scores.insert(0, "predicted", (scores["probability"] > 0.5).astype("boolean").mask(unscored))
    return scores


def as_csv(pairs: pd.DataFrame, scores: pd.DataFrame) -> bytes:
    """Each row of the input, then its scores."""
    words = scores["unknown_words"].map(" ".join)
    scores = scores.round(6).assign(unknown_words=words)
    for name in pairs.columns.intersection(scores.columns):  # as when scores are scored again
        pairs = pairs.rename(columns={name: free_name(name, pairs.columns)})
    table = pairs.join(scores).astype(object).map(_inert).rename(columns=_inert)
    return table.to_csv(index=False, lineterminator="\n").encode(errors="replace")


def about_model(model: Model, space: Space, name: str) -> str:
    test = Confusion(*model.test)
    margin = 1.96 * (test.accuracy * (1 - test.accuracy) / sum(test)) ** 0.5
    lines = [
        f"Space: {name}, {len(space.words):,} words in {space.dims} dimensions.",
        f"Model: logistic regression on the {model.features} features, fitted to "
        f"{model.trained_on:,} RTE development pairs.",
        f"Known accuracy: {test.accuracy:.1%} ± {100 * margin:.1f} (d′ {test.d_prime:.2f}) on "
        f"{sum(test):,} RTE test pairs, where guessing gets 50%. Other kinds of text may differ.",
    ]
    if model.fallback:
        why = f"{model.fallback}, too few to fit a model to its geometry."
        lines.insert(
            1, f"{why} The metrics are from your space; the probability is from word overlap."
        )
    if test.accuracy - margin <= 0.5:
        lines.append("That is no better than guessing: do not rely on these probabilities.")
    return "\n".join(lines)


def about_scores(pairs: pd.DataFrame, scores: pd.DataFrame) -> str:
    scored, labelled = scores["predicted"].notna(), pairs["entails"].notna()
    lines = [f"Scored {scored.sum():,} of {len(pairs):,} pairs."]
    if not scored.all():
        lines[0] += " The reason column says why not the rest."
    if not labelled.all():
        lines.append(f"Unlabelled: {(~labelled).sum():,}.")
    if (both := scored & labelled).any():
        mine = Confusion.of(pairs["entails"][both], scores["predicted"][both])
        two_kinds = pairs["entails"][both].nunique() == 2
        d_prime = f"d′ {mine.d_prime:.2f}" if two_kinds else "d′ needs labels of both kinds"
        lines.append(f"Your labels: accuracy {mine.accuracy:.1%}, {d_prime} (n = {sum(mine):,}).")
        columns = ["text", "hypothesis"]
        if seen := len(pairs.loc[both, columns].merge(rte_pairs("dev")[columns].drop_duplicates())):
            lines.append(f"The model was fitted to {seen:,} of them, so that flatters it.")
    return "\n".join(lines)


def _inert(cell: Any) -> Any:
    """The cell, with an apostrophe before anything that a spreadsheet would run."""
    if isinstance(cell, list | dict):
        cell = json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, str) and not _NUMBER.fullmatch(cell):
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")  # a bare one would go unquoted
        return _FORMULA.sub("'", cell)
    return cell
