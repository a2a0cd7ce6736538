"""Finding passages by the words that they share with a query, and by what their words mean."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import Stemmer
from scipy import sparse

from wordgeom.checks import whole_number
from wordgeom.entailment.projection import embed
from wordgeom.lsa.counts import count_words
from wordgeom.text.chunks import map_chunks
from wordgeom.text.corpus import sourced
from wordgeom.text.embedding import WordSpace
from wordgeom.text.tokens import STOP_WORDS, tokenize

if TYPE_CHECKING:
    from wordgeom.entailment.model import Model

MEANING = 0.4  # the share of a score that comes from the space; chosen on RTE's development sets


class Index:
    """The passages of a corpus, or any list of texts, ready to be searched.

    A score mixes two cosines. In one, each stem has an axis of its own and a tf-idf weight, which
    finds names and rare words. The other is in `space`, and finds the same thing in other words.
    """

    def __init__(self, space: WordSpace, documents: Iterable[str]) -> None:
        found = [document for document in sourced(documents, "passage") if document.text.strip()]
        if not found:
            raise ValueError("There are no passages to search.")
        self.space = space
        self.sources = [document.source for document in found]
        self.passages = [document.text for document in found]
        self._directions = np.array(map_chunks(direction, space, self.passages), order="F")

        words, counts = count_words(self.passages)
        self._row_of: dict[str, int] = {}
        rows = [self._row_of.setdefault(stem, len(self._row_of)) for stem in stems(words)]
        shape = len(self._row_of), len(words)
        merge = sparse.csr_array((np.ones(len(words)), (rows, range(len(words)))), shape)
        tf = merge @ counts  # (stems, passages)
        passages_with = np.diff(tf.indptr)
        self._idf = 1 + np.log((1 + len(self)) / (1 + passages_with))
        tf.data = (1 + np.log(tf.data)) * np.repeat(self._idf, passages_with)
        tf.data /= np.sqrt(np.bincount(tf.indices, tf.data**2))[tf.indices]
        self._tf_idf = tf

    def __len__(self) -> int:
        return len(self.passages)

    def __repr__(self) -> str:
        return f"<Index: {len(self):,} passages, {len(self._row_of):,} stems>"

    def cosines(self, query: str) -> tuple[np.ndarray, np.ndarray]:
        """Every passage's cosine with the query: by shared words, and by meaning."""
        meaning = self._directions @ direction(self.space, query)
        asked = stems([word for word in tokenize(query) if word not in STOP_WORDS])
        if not asked and not meaning.any():
            raise ValueError("The query is empty, or holds only stop words such as “the”.")
        times = Counter(self._row_of[stem] for stem in asked if stem in self._row_of)
        weights = {row: (1 + math.log(n)) * self._idf[row] for row, n in times.items()}
        words, table, norm = np.zeros(len(self)), self._tf_idf, math.hypot(*weights.values())
        for row, weight in weights.items():
            held = slice(table.indptr[row], table.indptr[row + 1])
            np.add.at(words, table.indices[held], weight / norm * table.data[held])
        return words, meaning

    def rank(self, query: str, n: int = 10) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the `n` best passages, best first, and their scores, at most 1.

        A passage with nothing in common with the query is left out, so there may be fewer.
        """
        n = min(whole_number("n", n), len(self))
        words, meaning = self.cosines(query)
        scores = (1 - MEANING) * words + MEANING * meaning
        best = np.flatnonzero(scores >= np.partition(scores, -n)[-n])
        best = best[np.argsort(-scores[best], kind="stable")[:n]]
        best = best[scores[best] != 0]
        return best, np.minimum(scores[best], 1)

    def search(self, query: str, n: int = 10) -> pd.DataFrame:
        """`rank` as a table: source, passage and score."""
        best, scores = self.rank(query, n)
        return pd.DataFrame(
            {
                "source": pd.array([self.sources[i] for i in best], str),
                "passage": pd.array([self.passages[i] for i in best], str),
                "score": scores,
            },
            copy=False,
        )

    def support(self, claim: str, n: int = 10, model: "Model | None" = None) -> pd.DataFrame:
        """The passages of `search`, with what `model.explain` says of each as a text for the claim.

        The default model is `rte_model(space)`.
        """
        found = self.search(claim, n)
        pairs = pd.DataFrame({"text": found["passage"], "hypothesis": claim})
        return found.join((model or self._model).explain(pairs))

    @cached_property
    def _model(self) -> "Model":
        from wordgeom.entailment.rte import rte_model

        return rte_model(self.space)


def direction(space: WordSpace, text: str) -> np.ndarray:
    """Where a text points if each word has length 1, or zeros if no word is known.

    LSA makes rare words short, and they are the very words that a search turns on.
    """
    words = embed(space, text, "text").vectors
    total = (1 / np.sqrt(np.vecdot(words, words) + 1e-300)) @ words
    return (total / (math.sqrt(total @ total) or 1)).astype(np.float32)


def stems(words: list[str]) -> list[str]:
    """Snowball's English stems, so that “melts” finds “melting”."""
    return Stemmer.Stemmer("english", 0).stemWords(words)
