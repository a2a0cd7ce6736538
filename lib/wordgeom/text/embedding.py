"""The one thing that the entailment code asks of a space."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from wordgeom.text.tokens import tokenize


class Embedding(NamedTuple):
    """A text as a space sees it. A space of your own needs `dims`, and an `embed` to give this."""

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
    """The share of the texts' words that have vectors, repeats counted and stop words not."""
    known = unknown = 0
    for text in texts:
        embedding = space.embed(text)
        known += len(embedding.tokens)
        unknown += count_unknown(embedding, text)
    return known / max(known + unknown, 1)


def count_unknown(embedding: Embedding, text: str) -> int:
    """How often the unknown words of an embedding occur in its text."""
    counts = Counter(tokenize(text) if embedding.unknown else ())
    return sum(counts[word.lower()] or 1 for word in embedding.unknown)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors of length 1 along the last axis. Zero has no direction, and gives NaN."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, np.nan)
