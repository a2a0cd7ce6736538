"""The numbers that a classifier sees for each pair."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wordgeom.entailment import residual
from wordgeom.entailment.metrics import Pair, measure, text_pairs
from wordgeom.entailment.projection import Projection
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import STOP_WORDS, tokenize

FEATURES = {
    "paper": ("perpendicular_length", "parallel_cosine"),
    "cosine": ("cosine",),
    "overlap": ("overlap",),
    "residual": (*residual.GEOMETRY, "parallel_cosine"),
}

# No model has learnt from such texts, and to one that tries, anything looks entailed.
TOO_WIDE = "The text's span takes up over half of the space. Split the text to get a probability."

Spaces = WordSpace | Sequence[WordSpace]
Row = dict[str, float]

# Cross-validation asks for the same pairs again and again, and spaces never change.
_MEMORY: WeakKeyDictionary[WordSpace, dict[Pair, Row]] = WeakKeyDictionary()
_MEMORY_SIZE = 20_000


def pair_features(
    space: Spaces | None, pairs: pd.DataFrame, features: str = "paper"
) -> pd.DataFrame:
    """A column for each feature, numbered if there are several spaces. NaN where unscorable."""
    if not isinstance(features, str) or features not in FEATURES:
        raise ValueError(f"features must be one of {', '.join(FEATURES)}, not {features!r}.")
    texts = text_pairs(pairs)
    if features == "overlap":
        return pd.DataFrame(
            {"overlap": [overlap(*pair) for pair in texts]}, pairs.index, dtype=float
        )
    spaces = list(space) if isinstance(space, Sequence) else [space]
    if not spaces or not all(isinstance(one, WordSpace) for one in spaces):
        raise ValueError("Expected a space, such as wg.default_space(), or a list of spaces.")

    columns = {}
    for number, one in enumerate(spaces, 1):
        rows = _rows(one, texts, features)  # type: ignore[arg-type]
        for name in FEATURES[features]:
            columns[f"{name}_{number}" if len(spaces) > 1 else name] = [row[name] for row in rows]
    if features == "residual":
        cues = np.reshape([residual.cues(pair) for pair in texts], (-1, len(residual.CUES)))
        columns |= dict(zip(residual.CUES, cues.T, strict=True))
    return pd.DataFrame(columns, pairs.index, dtype=float)


def overlap(text: str, hypothesis: str) -> float:
    """The share of the hypothesis's content words that the text holds, letter for letter."""
    held = set(tokenize(text))
    wanted = [word in held for word in tokenize(hypothesis) if word not in STOP_WORDS]
    return sum(wanted) / len(wanted) if wanted and held else np.nan


def _rows(space: WordSpace, pairs: list[Pair], features: str) -> list[Row]:
    memory: dict[Pair, Row] = {}
    with suppress(TypeError):  # a reader's own kind of space need not be hashable
        memory = _MEMORY.setdefault(space, memory)
    found = {pair: memory.get(pair, {}) for pair in pairs}
    new = [pair for pair, row in found.items() if FEATURES[features][0] not in row]
    measured = measure(space, new, partial(_row, by_word=features == "residual"))
    if len(memory) > _MEMORY_SIZE:
        memory.clear()
    memory.update(zip(new[:_MEMORY_SIZE], measured, strict=False))
    found.update(zip(new, measured, strict=True))
    return [found[pair] for pair in pairs]


def _row(p: Projection, pair: Pair, by_word: bool) -> Row:
    if p.reason or p.rank > max(100, p.text.vectors.shape[1] / 2):
        return {name: np.nan for names in FEATURES.values() for name in names}
    row = {name: getattr(p, name) for name in (*FEATURES["paper"], *FEATURES["cosine"])}
    if by_word:
        row |= dict(zip(residual.GEOMETRY, residual.geometry(p, pair), strict=True))
    return row
