"""A hypothesis projected onto the span of a text's words."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordgeom.entailment.basis import (
    BLOCK,
    WORD_TOLERANCE,
    gram_schmidt,
    length,
    orthonormal_basis,
    shadow,
)
from wordgeom.text.embedding import Embedding, WordSpace, unit
from wordgeom.text.tokens import MAX_TEXT_LENGTH

STEP = 4  # a text is padded to a multiple of this many words

Pair = tuple[str, str]  # a text and a hypothesis


class WordFit(NamedTuple):
    """How one word of the hypothesis sits in the text's span."""

    word: str
    inside: float  # the share of its squared length that lies in the span, 0 to 1
    explained_by: tuple[str, ...]  # up to three text words that supply most of that share


@dataclass(eq=False)
class Projection:
    """The right triangle of a hypothesis and a span. With a `reason`, every measure is NaN."""

    perpendicular_length: float  # how much of the hypothesis is new
    parallel_cosine: float  # between the hypothesis and its shadow on the span
    cosine: float  # between the hypothesis and the text's summed vector
    unknown_words: tuple[str, ...]  # of the text, then of the hypothesis
    reason: str
    parallel_length: float = field(repr=False)
    rank: int = field(repr=False)  # the dimensions of the span
    text: Embedding = field(repr=False)
    hypothesis: Embedding = field(repr=False)
    axes: np.ndarray = field(repr=False)  # the basis, with a row of zeros where a word added none

    @property
    def basis(self) -> np.ndarray:
        """The orthonormal basis of the text's words, (rank, dims)."""
        return self.axes[self.axes.any(axis=1)]

    def sines(self) -> list[float]:
        """For each token of the hypothesis, the share of its length that is outside the span."""
        words = self.hypothesis.vectors
        inside = words @ self.axes.T
        squares = np.vecdot(inside, inside) / np.maximum(np.vecdot(words, words), 1e-300)
        return np.sqrt(np.maximum(1 - squares, 0)).tolist()

    def word_fits(self, limit: int | None = None) -> list[WordFit]:
        """The hypothesis's distinct words (the first `limit`), each projected by itself."""
        if self.reason:
            return []
        words, targets = _distinct(self.hypothesis)
        words, targets = words[:limit], targets[:limit]
        sources, vectors = _distinct(self.text)
        basis = self.basis
        targets, vectors = unit(targets) @ basis.T, unit(vectors) @ basis.T
        # shadow = Σ cᵢ·wordᵢ, so inside = Σ cᵢ·(wordᵢ · target): a share for each text word.
        coefficients = np.linalg.lstsq(vectors.T, targets.T, rcond=WORD_TOLERANCE)[0]
        shares = coefficients.T * (targets @ vectors.T)
        fits = []
        for word, share, target in zip(words, shares, targets, strict=True):
            best = [i for i in np.argsort(-share)[:3] if share[i] > max(0.01, 0.15 * share.sum())]
            names = [word] if word in sources else [sources[i] for i in best]
            fits.append(
                WordFit(word, min(float(target @ target), 1.0), tuple(dict.fromkeys(names)))
            )
        return fits


def project(space: WordSpace, text: str, hypothesis: str) -> Projection:
    """Project the sum of the words of `hypothesis` onto the span of the words of `text`."""
    return project_all(space, [(text, hypothesis)])[0]


def embed(space: WordSpace, text: str, role: str) -> Embedding:
    """`space.embed`, for a text of a length that can be scored."""
    if not hasattr(space, "embed"):
        raise ValueError(
            f"Expected a space, such as wg.default_space(), not {type(space).__name__}."
        )
    check_length(text, role)
    return space.embed(text)


def check_length(text: str, role: str) -> None:
    if not isinstance(text, str):
        raise ValueError(f"The {role} must be a str, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"The {role} has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}. Split it."
        )


def project_all(space: WordSpace, pairs: Sequence[Pair]) -> list[Projection]:
    """Project many pairs. Texts with about as many words go through Gram-Schmidt together."""
    embedded = [(embed(space, t, "text"), embed(space, h, "hypothesis")) for t, h in pairs]
    by_length = defaultdict(list)
    for i, (text, _) in enumerate(embedded):
        by_length[-(-len(text.tokens) // STEP) * STEP].append(i)
    done: dict[int, Projection] = {}
    for n, group in by_length.items():
        most = max(BLOCK // max(n, 1), 1)  # texts that fit in the processor's cache together
        for some in (group[i : i + most] for i in range(0, len(group), most)):
            done.update(zip(some, _project_alike([embedded[i] for i in some], n), strict=True))
    return [done[i] for i in range(len(pairs))]


def _project_alike(pairs: list[tuple[Embedding, Embedding]], n: int) -> Iterator[Projection]:
    words = np.zeros((len(pairs), n, pairs[0][0].vectors.shape[1]))  # a row of zeros adds no axis
    for rows, (text, _) in zip(words, pairs, strict=True):
        rows[: len(text.tokens)] = text.vectors
    h = np.array([np.add.reduce(hypothesis.vectors, keepdims=True) for _, hypothesis in pairs])
    t = words.sum(axis=1, keepdims=True)

    # The paper's method: a basis for the text's words, and the hypothesis's shadow on it.
    axes = orthonormal_basis(words[0], WORD_TOLERANCE)[None] if n > BLOCK else gram_schmidt(words)
    parallel = shadow(h, axes)
    whole, inside, outside = (length(x).ravel() for x in (h, parallel, h - parallel))

    held = outside < 1e-9 * whole  # such pairs tie, and rounding should not rank them
    inside[held], outside[held] = whole[held], 0
    parallel_cosine = np.minimum(inside / np.where(whole > 0, whole, np.nan), 1)
    cosine = np.vecdot(unit(t), unit(h)).clip(-1, 1).ravel()
    measures = np.transpose([outside, parallel_cosine, cosine, inside]).tolist()
    ranks = np.count_nonzero(length(axes), axis=(1, 2)).tolist()
    for (text, hypothesis), rows, rank, row in zip(pairs, axes, ranks, measures, strict=True):
        reason = _reason(text, hypothesis, rank, cancelled=math.isnan(row[2]))
        new, along, cos, known = [math.nan] * 4 if reason else row
        unknown = tuple(dict.fromkeys(text.unknown + hypothesis.unknown))
        yield Projection(new, along, cos, unknown, reason, known, rank, text, hypothesis, rows)


def _reason(text: Embedding, hypothesis: Embedding, rank: int, cancelled: bool) -> str:
    if not text.tokens:
        return text.why_empty("text")
    if not hypothesis.tokens:
        return hypothesis.why_empty("hypothesis")
    if rank == text.vectors.shape[1]:
        return (
            f"The text's span fills the space ({rank} dimensions), so it would hold any "
            "hypothesis. Use a shorter text or more dimensions."
        )
    return "The word vectors of the text or the hypothesis add up to zero." if cancelled else ""


def _distinct(embedding: Embedding) -> tuple[list[str], np.ndarray]:
    # In a contextual space, a word has another vector each time that it occurs.
    pairs = zip(embedding.tokens, embedding.vectors, strict=True)
    seen = {(token, vector.tobytes()): vector for token, vector in pairs}
    return [token for token, _ in seen], np.array(list(seen.values()))
