"""Judging the estimators on sentences that they have not seen."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.venn.estimators import METHODS, joint
from wordgeom.venn.sentences import SMOOTHING, SentenceCounts

if TYPE_CHECKING:
    import pandas as pd

FLOOR = 0.01  # the least expected count; an estimate of 0 would otherwise cost infinitely much

WordSet = tuple[str, ...]


def random_sets(words: Sequence[str], size: int, sets: int, seed: int = 0) -> list[WordSet]:
    """Sets of `size` different words, each word as likely as any other."""
    rng = np.random.default_rng(seed)
    return [_some_of(words, size, rng) for _ in range(sets)]


def sets_from_sentences(
    source: SentenceCounts, words: Iterable[str], size: int, sets: int, seed: int = 0
) -> list[WordSet]:
    """Sets of `size` of these `words` that share a sentence of `source`, in its order."""
    allowed = frozenset(words)
    kept = ([word for word in sentence if word in allowed] for sentence in source.sentences)
    pools = [pool for pool in kept if len(pool) >= size]
    if not pools:
        raise ValueError(f"No sentence holds {size} of these words. Allow more words.")
    rng = np.random.default_rng(seed)
    return [_some_of(pools[i], size, rng) for i in rng.integers(len(pools), size=sets)]


def score(
    counts: SentenceCounts, held_out: SentenceCounts, sets: Sequence[WordSet], **options: Any
) -> "pd.DataFrame":
    """`score_arrays` as a table, with a row for each set."""
    import pandas as pd

    return pd.DataFrame(score_arrays(counts, held_out, sets, **options))


def score_arrays(
    counts: SentenceCounts,
    held_out: SentenceCounts,
    sets: Sequence[WordSet],
    *,
    drawn_from_held_out: bool = False,
    smoothing: float = SMOOTHING,
    order: str = "rarest",
    methods: Sequence[str] = METHODS,
) -> dict[str, np.ndarray]:
    """Each set's `observed` count in `held_out`, and the counts expected there.

    `counting` expects the set to be as common as it was in `counts`. A set that was drawn from
    a held-out sentence is sure to be in that one, so that sentence is left out.
    """
    tables = counts.tables(sets, smoothing)
    expected = {"counting": np.array([counts.count(words) for words in sets]) / len(counts)}
    expected |= {method: joint(tables, method, order) for method in methods}
    observed = np.array([held_out.count(words) for words in sets]) - drawn_from_held_out
    sentences = len(held_out) - drawn_from_held_out
    return {"observed": observed} | {method: p * sentences for method, p in expected.items()}


def deviance(scores: "pd.DataFrame", floor: float = FLOOR) -> "pd.Series":
    """The mean Poisson deviance of each column of `scores` from `observed`. Lower is better."""
    observed = scores[["observed"]].to_numpy()
    expected = scores.drop(columns="observed").clip(lower=floor)
    return 2 * (observed * np.log(observed.clip(1) / expected) - observed + expected).mean()


def replacement_test(
    counts: SentenceCounts, held_out: SentenceCounts, sentences: int = 2000, seed: int = 0
) -> "pd.DataFrame":
    """Does a real sentence outrank itself with one word replaced? 1 if so, ½ for a tie, else 0.

    A row for each held-out sentence of 3 to 15 different words, all known. The new word is
    about as common as the old, within 20 places in rank, so frequency alone gives little away.
    """
    import pandas as pd

    rng = np.random.default_rng(seed)
    rank = {word: i for i, word in enumerate(counts.words)}
    usable = (s for s in held_out.sentences if 3 <= len(s) <= 15 and all(w in rank for w in s))
    by_length: dict[int, list[tuple[WordSet, WordSet]]] = {}
    for _, real in zip(range(sentences), usable, strict=False):
        i = rng.integers(len(real))
        near = counts.words[max(rank[real[i]] - 20, 0) : rank[real[i]] + 21]
        if others := [word for word in near if word not in real]:
            false = real[:i] + _some_of(others, 1, rng) + real[i + 1 :]
            by_length.setdefault(len(real), []).append((real, false))
    if not by_length:
        raise ValueError("No held-out sentence has 3 to 15 different words that are all known.")
    parts = []
    for length, pairs in sorted(by_length.items()):
        tables = np.array([counts.tables(sets) for sets in zip(*pairs, strict=True)])
        wins = {method: _wins(*joint(tables, method)) for method in METHODS}
        parts.append(pd.DataFrame({"words": length} | wins))
    return pd.concat(parts, ignore_index=True)


def _wins(real: ArrayLike, false: ArrayLike) -> np.ndarray:
    return np.where(np.isclose(real, false, rtol=1e-9, atol=0), 0.5, np.greater(real, false))


def _some_of(words: Sequence[str], size: int, rng: np.random.Generator) -> WordSet:
    return tuple(words[i] for i in sorted(rng.choice(len(words), size, replace=False)))
