"""The one thing that the entailment code asks of a space."""

from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np


class Embedding(NamedTuple):
    """A text as a space sees it."""

    tokens: tuple[str, ...]  # in order, repeats kept, as `tokenize` spells them
    vectors: np.ndarray  # (len(tokens), dims), float64; the text's vector is their sum
    unknown: tuple[str, ...]  # words with no vector, each named once


@runtime_checkable
class WordSpace(Protocol):
    """Whatever turns a text into its tokens, their vectors and its unknown words."""

    @property
    def dims(self) -> int: ...

    def embed(self, text: str) -> Embedding: ...
