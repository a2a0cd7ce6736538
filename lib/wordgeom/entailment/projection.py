"""A hypothesis projected onto the span of a text's words."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordgeom.entailment.basis import WORD_TOLERANCE, orthonormal_basis, span_shadows
from wordgeom.text.embedding import Embedding, WordSpace, unit
from wordgeom.text.tokens import MAX_TEXT_LENGTH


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

    @property
    def basis(self) -> np.ndarray:
        """The orthonormal basis of the text's words, (rank, dims)."""
        return orthonormal_basis(self.text.vectors, WORD_TOLERANCE)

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
    return project_all([(embed(space, text, "text"), embed(space, hypothesis, "hypothesis"))])[0]


def embed(space: WordSpace, text: str, role: str) -> Embedding:
    """`space.embed`, for a text of a length that can be scored."""
    if not hasattr(space, "embed"):
        raise ValueError(
            f"Expected a space, such as wg.default_space(), not {type(space).__name__}."
        )
    if isinstance(text, str) and len(text) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"The {role} has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}. Split it."
        )
    return space.embed(text)


def project_all(pairs: Sequence[tuple[Embedding, Embedding]]) -> list[Projection]:
    """Project many pairs. Texts with as many words are done together."""
    by_length = defaultdict(list)
    for i, (text, _) in enumerate(pairs):
        by_length[len(text.tokens)].append(i)
    done: dict[int, Projection] = {}
    for group in by_length.values():
        done.update(zip(group, _project_alike([pairs[i] for i in group]), strict=True))
    return [done[i] for i in range(len(pairs))]


def _project_alike(pairs: list[tuple[Embedding, Embedding]]) -> Iterator[Projection]:
    words = np.array([text.vectors for text, _ in pairs], dtype=float)
    h = np.array([np.add.reduce(hypothesis.vectors) for _, hypothesis in pairs], dtype=float)
    shadows, ranks = span_shadows(words, h[:, None])
    parallel, t = shadows[:, 0], np.ones(words.shape[1]) @ words
    length, inside, outside = (np.sqrt(np.vecdot(x, x)) for x in (h, parallel, h - parallel))
    held = outside < 1e-9 * length  # such pairs tie, and rounding should not rank them
    inside[held], outside[held] = length[held], 0
    parallel_cosine = np.minimum(inside / np.where(length > 0, length, np.nan), 1)
    cosine = np.vecdot(unit(t), unit(h)).clip(-1, 1)
    measures = np.transpose([outside, parallel_cosine, cosine, inside]).tolist()

    for (text, hypothesis), rank, row in zip(pairs, ranks.tolist(), measures, strict=True):
        reason = _reason(text, hypothesis, rank, cancelled=math.isnan(row[2]))
        new, along, cos, known = [math.nan] * 4 if reason else row
        unknown = tuple(dict.fromkeys(text.unknown + hypothesis.unknown))
        yield Projection(new, along, cos, unknown, reason, known, rank, text, hypothesis)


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
