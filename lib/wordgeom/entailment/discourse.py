"""Relevance and informativity: each sentence against the span of those just before it."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from wordgeom.checks import whole_number
from wordgeom.entailment.basis import (
    WORD_TOLERANCE,
    gram_schmidt,
    length,
    orthonormal_basis,
    shadow,
)
from wordgeom.entailment.projection import embed
from wordgeom.text.chunks import map_chunks
from wordgeom.text.corpus import sourced
from wordgeom.text.embedding import WordSpace, count_unknown, unit
from wordgeom.text.split_sentences import split_sentences
from wordgeom.text.tokens import many_texts

WINDOW = 10  # sentences. The span of all the earlier ones would grow until it held anything.
COHESION_WINDOW = 2  # short, so that nearly every sentence of a short text has a whole one
MEASURES = ["cosine", "relevance", "informativity"]


def coherence(
    space: WordSpace, passage: str | Iterable[str], window: int | None = WINDOW
) -> pd.DataFrame:
    """A row for each sentence of a passage, or each text of a list.

    `cosine` is with the sentence before; its mean is the passage's usual LSA coherence.
    `relevance` and `informativity` are the legs of the sentence's triangle, inside and outside
    the span of the last `window` sentences, as shares of its length: their squares add up to 1.
    `window=None` takes all the earlier sentences, as the paper does.
    """
    window = None if window is None else whole_number("window", window)
    if isinstance(passage, str):
        passage = split_sentences(passage)
    sentences = list(many_texts(passage, "passage"))
    if not sentences:
        raise ValueError("The passage holds no sentence.")
    sums, unknown, reasons = [], [], []
    for sentence in sentences:
        e = embed(space, sentence, "sentence")
        sums.append(e.vectors.sum(axis=0))
        unknown.append(e.unknown)
        reasons.append("" if e.tokens else e.why_empty("sentence"))
    measures = _measures(np.array(sums), window)
    for i in np.flatnonzero(np.isnan(measures[:, 1])):
        reasons[i] = reasons[i] or (_full(space) if sums[i].any() else "Its words add up to zero.")
    columns = dict(zip(MEASURES, measures.T, strict=True))
    return pd.DataFrame(
        {"sentence": sentences, **columns, "unknown_words": unknown, "reason": reasons}
    )


def cohesion(space: WordSpace, documents: Iterable[str]) -> pd.DataFrame:
    """A row for each text: the means of its `coherence`, in a form that its length cannot move.

    Relevance grows with the span, so each sentence is measured against just the two before it,
    and the first two are left out. `unknown_share` is the share of words that have no vector.
    """
    sources: list[str] = []

    def texts() -> Iterable[str]:
        for source, text in sourced(documents, "text"):
            sources.append(source)
            yield text

    if not (rows := map_chunks(_cohesion, space, texts())):
        raise ValueError("There are no texts to measure.")
    table = pd.DataFrame(rows, columns=["sentences", *MEASURES, "unknown_share", "reason"])
    table.insert(0, "source", sources)
    return table


def _cohesion(space: WordSpace, text: str) -> tuple[Any, ...]:
    sums, known, unknown = [], 0, 0
    for sentence in split_sentences(text):
        e = embed(space, sentence, "sentence")
        sums.append(np.add.reduce(e.vectors))
        known += len(e.tokens)
        unknown += count_unknown(e, sentence) if e.unknown else 0
    share = unknown / (known + unknown) if known + unknown else math.nan
    if not known:
        return len(sums), *[math.nan] * 3, share, "The text has no known word."
    vectors = np.array(sums)
    measures, usable = _measures(vectors, COHESION_WINDOW), np.flatnonzero(vectors.any(axis=1))
    measures[usable[:COHESION_WINDOW], 1:] = np.nan
    counts = np.isfinite(measures).sum(axis=0)
    means = np.nansum(measures, axis=0) / np.where(counts, counts, np.nan)
    if len(usable) <= COHESION_WINDOW:
        reason = f"Relevance needs {COHESION_WINDOW + 1} sentences with known words."
    elif not counts[0]:
        reason = "No two neighbouring sentences both have known words."
    else:
        reason = "" if counts[1] else _full(space)
    return len(sums), *means.tolist(), share, reason


def _measures(sentences: np.ndarray, window: int | None) -> np.ndarray:
    """The `MEASURES` (n, 3) of sentence vectors (n, d). A window skips zero vectors."""
    v, usable = unit(sentences), sentences.any(axis=1)
    measures = np.full((len(v), 3), np.nan)
    measures[1:, 0] = np.vecdot(v[1:], v[:-1])
    if usable.any():
        legs = _against_all(v[usable]) if window is None else _against_window(v[usable], window)
        legs[legs[:, 1] <= WORD_TOLERANCE, :2] = 1, 0  # a repeat adds nothing, not 1e-16
        legs[legs[:, 2] == v.shape[1]] = np.nan  # a span that fills the space holds anything
        measures[usable, 1:] = legs[:, :2]
    return measures.clip(-1, 1)


def _against_window(v: np.ndarray, window: int) -> np.ndarray:
    """For each row of v: its length inside and outside the span before it, and that span's rank."""
    window = min(window, len(v))
    padded = np.vstack([np.zeros((window, v.shape[1])), v])
    legs = []
    for rows in np.array_split(np.arange(len(v)), 1 + len(v) * window // 512):
        axes = gram_schmidt(padded[rows[:, None] + np.arange(window)])
        sentence = v[rows, None]
        relevant = shadow(sentence, axes)
        rank = axes.any(axis=2).sum(axis=1)
        legs.append([length(relevant).ravel(), length(sentence - relevant).ravel(), rank])
    return np.hstack(legs).T


def _against_all(v: np.ndarray) -> np.ndarray:
    """The same with no window. One basis serves, whose first axes span the first sentences."""
    legs, rank = [], 0
    for coordinates in v @ orthonormal_basis(v, WORD_TOLERANCE).T:
        inside, outside = map(np.linalg.norm, np.split(coordinates, [rank]))
        legs.append([inside, outside, rank])
        rank += bool(outside > WORD_TOLERANCE)
    return np.array(legs)


def _full(space: WordSpace) -> str:
    return f"The earlier sentences span all {space.dims} dimensions, so nothing can be new."
