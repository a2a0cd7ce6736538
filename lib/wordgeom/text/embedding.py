"""The one thing that the entailment code asks of a space."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np


class Embedding(NamedTuple):
    """A text as a space sees it."""

    tokens: tuple[str, ...]  # in order, repeats kept, as `tokenize` spells them
    vectors: np.ndarray  # (len(tokens), dims), float64; the text's vector is their sum
    unknown: tuple[str, ...]  # words with no vector, each named once

    def why_empty(self, role: str) -> str:
        """Why there are no tokens, for a message about the "text" or the "hypothesis"."""
        if not self.unknown:
            return f"The {role} is empty, or holds only stop words."
        more = ", …" if len(self.unknown) > 10 else "."
        return f"No word of the {role} is known: {', '.join(self.unknown[:10])}{more}"


@runtime_checkable
class WordSpace(Protocol):
    """Whatever turns a text into its tokens, their vectors and its unknown words."""

    @property
    def dims(self) -> int: ...

    def embed(self, text: str) -> Embedding: ...


def known_share(space: WordSpace, texts: Iterable[str]) -> float:
    """The share of the texts' words that have vectors."""
    counts = np.array([(len(e.tokens), len(e.unknown)) for e in map(space.embed, texts)])
    return float(counts[:, 0].sum() / max(counts.sum(), 1))


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors of length 1 along the last axis. Zero has no direction, and gives NaN."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, np.nan)
