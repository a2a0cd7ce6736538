"""A table of word vectors, and the questions that can be asked of it."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from wordgeom.checks import whole_number
from wordgeom.files import PathLike
from wordgeom.lsa import storage
from wordgeom.lsa.borrowed import Spellings, words_and_vectors
from wordgeom.lsa.settings import Settings
from wordgeom.text.embedding import Embedding, unit
from wordgeom.text.tokens import STOP_WORDS, many_texts, stop_list, tokenize

if TYPE_CHECKING:
    import pandas as pd

_TIE = 1e-6  # cosines this close are equal, in single precision


class UnknownWordsWarning(UserWarning):
    """Some words of a text have no vector, and were left out."""


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Words as vectors. A word's is its weight times its row of U; a text's is their sum.

    Spaces never change, so `truncate` and `scaled` share their arrays with the original.
    """

    words: tuple[str, ...]
    u: np.ndarray  # (words, dims)
    weights: np.ndarray  # (words,)
    singular_values: np.ndarray  # (dims,), descending; ones for a table made elsewhere
    counts: np.ndarray | None  # (words,), occurrences in the corpus, if known
    settings: Settings

    def __post_init__(self) -> None:
        n, dims = len(self.words), np.size(self.singular_values)
        shapes = [np.shape(array) for array in (self.u, self.weights, self.singular_values)]
        if shapes != [(n, dims), (n,), (dims,)]:
            raise ValueError(f"The arrays of a space of {n} words cannot have shapes {shapes}.")
        for array in (self.u, self.weights, self.singular_values, self.counts):
            if array is not None:
                array.flags.writeable = False

    @property
    def dims(self) -> int:
        return self.u.shape[1]

    @property
    def vectors(self) -> np.ndarray:
        """Every word's vector, (words, dims), in a new array."""
        dtype = self.u.dtype
        return self.u * self.weights.astype(dtype)[:, None] * self._scale.astype(dtype)

    def embed(self, text: str) -> Embedding:
        """The words of `text` that have vectors, the vectors, and the words that have none."""
        known, rows, unknown = self._look_up(text)
        vectors = self.u[rows].astype(float, copy=False)
        vectors *= self.weights.take(rows)[:, None]
        if self.settings.power:
            vectors *= self._scale
        return Embedding(known, vectors, unknown)

    def vector(self, text: str) -> np.ndarray:
        """The sum of the vectors of the words of `text`, repeats counted: (dims,)."""
        return self._vectors([text])[0]

    def cosine(self, a: str, b: str) -> float:
        """The cosine between two words or texts; NaN, with a warning, if one has no vector."""
        return float(_cosines(self._vectors([a, b]))[0, 1])

    def similarities(self, texts: Iterable[str]) -> "pd.DataFrame":
        """The cosine between every two of `texts`."""
        import pandas as pd

        texts = _several(texts)
        return pd.DataFrame(_cosines(self._vectors(texts)), index=texts, columns=texts)

    def compare(self, text: str, others: Iterable[str]) -> "pd.DataFrame":
        """The cosine between `text` and each of `others`, in their order."""
        import pandas as pd

        others = _several(others)
        embedded = [self.embed(other) for other in others]
        sums = np.reshape([e.vectors.sum(axis=0) for e in embedded], (-1, self.dims))
        cosine = np.clip(unit(sums) @ unit(self._vectors([text])[0]), -1, 1)
        unknown = [e.unknown for e in embedded]
        return pd.DataFrame({"text": others, "cosine": cosine, "unknown_words": unknown})

    def neighbors(self, text: str, n: int = 10, min_count: int | None = None) -> "pd.DataFrame":
        """The `n` words nearest to `text`, other than its own: columns word and cosine.

        A rare word only echoes its few documents, so those seen fewer than `min_count` times are
        left out. By default that is 20 in a corpus of a million words or more, and less in a
        smaller one, down to 1 in a toy.
        """
        import pandas as pd

        words, cosines = self.nearest(text, n, min_count)
        return pd.DataFrame({"word": words, "cosine": cosines})

    def nearest(
        self, text: str, n: int = 10, min_count: int | None = None
    ) -> tuple[list[str], np.ndarray]:
        """`neighbors` as a list of words and an array of cosines."""
        n = whole_number("n", n)
        own = self._look_up(text)[1]
        if not own.size:
            raise ValueError(self.embed(text).why_empty("text"))
        query = unit(self._vectors([text])[0]) * self._scale
        allowed = self._has_vector & np.isfinite(query).all()
        allowed[own] = False
        rows = self._common(np.flatnonzero(allowed), n, min_count)
        end = rows.max(initial=0) + 1  # the common words come first, so this is few of the rows
        dots = self.u[:end] @ query.astype(self.u.dtype)
        cosine = np.clip(dots[rows] / self._lengths[rows], -1, 1)
        last = np.partition(cosine, -n)[-n] if len(rows) > n else -1
        best = np.flatnonzero(cosine >= last - 10 * _TIE)
        best = best[np.argsort(-cosine[best])]
        # Words that point the same way differ only by rounding, and keep the space's order.
        rank = np.cumsum(np.diff(cosine[best], prepend=2) < -_TIE)
        ordered = rows[best[np.lexsort((best, rank))]]
        return [self.words[row] for row in ordered[:n]], cosine[best[:n]]

    def top_words(self, dimension: int, n: int = 10) -> "pd.Series":
        """The words that load most on a dimension, of either sign. The first dimension is 1."""
        import pandas as pd

        column = self.u[:, whole_number("dimension", dimension, 1, self.dims) - 1]
        rows = np.argsort(-np.abs(column), kind="stable")[: whole_number("n", n)]
        return pd.Series(column[rows], [self.words[row] for row in rows], name="loading")

    def truncate(self, dims: int) -> "Space":
        """The space of the first `dims` dimensions."""
        k = whole_number("dims", dims, 1, self.dims)
        return replace(self, u=self.u[:, :k], singular_values=self.singular_values[:k])

    def scaled(self, power: float = 1.0) -> "Space":
        """The space with each dimension of U stretched by its singular value to this power."""
        if not isinstance(power, int | float | np.number) or not abs(power) <= 4:
            raise ValueError(f"power must be a number from -4 to 4, not {power!r}.")
        if self.counts is None and power:
            raise ValueError("This space came from a table, and has no singular values.")
        return replace(self, settings=replace(self.settings, power=float(power)))

    def to_frame(self) -> "pd.DataFrame":
        """The vectors as a table, a row a word. `space_from_vectors` turns it back."""
        import pandas as pd

        return pd.DataFrame(self.vectors, index=pd.Index(self.words, name="word"), copy=False)

    def save(self, path: PathLike) -> None:
        """Write one file, which replaces any old one only once it is whole."""
        storage.write(path, self._fields())

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and len((e := self.embed(word)).tokens) == 1 and not e.unknown

    def __repr__(self) -> str:
        origin = f", from {n:,} documents" if (n := self.settings.documents) else ""
        return f"<Space: {len(self.words):,} words in {self.dims} dimensions{origin}>"

    def __sizeof__(self) -> int:
        return self.u.nbytes  # so that joblib sends it to a cluster once, not with each task

    def __deepcopy__(self, memo: object) -> "Space":
        return self

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Space, tuple(self._fields().values())

    def _fields(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def _look_up(self, text: str) -> tuple[tuple[str, ...], np.ndarray, tuple[str, ...]]:
        """The known words of `text`, their rows, and the unknown words."""
        row_of, stop_words = self._row_of, self.settings.stop_words
        if self.counts is None:
            words, rows = self._spellings.find(text, stop_words)
        else:
            words = [word for word in tokenize(text) if word not in stop_words]
            words = [text] if text in row_of else words
            rows = [*map(row_of.get, words)]
        if None not in rows:
            return tuple(words), np.array(rows, np.intp), ()
        known = [word for word, row in zip(words, rows, strict=True) if row is not None]
        unknown = {word: 1 for word, row in zip(words, rows, strict=True) if row is None}
        return tuple(known), np.array([r for r in rows if r is not None], np.intp), tuple(unknown)

    def _common(self, rows: np.ndarray, n: int, min_count: int | None) -> np.ndarray:
        """The rows of words seen `min_count` times. The default never leaves fewer than `n`."""
        if self.counts is None:
            if min_count is not None and whole_number("min_count", min_count) > 1:
                raise ValueError("This space came from a table, and has no counts for min_count.")
            return rows
        counts = self.counts[rows]
        if min_count is not None:
            return rows[counts >= whole_number("min_count", min_count)]
        least = min(20, round(self.counts.sum() ** 0.5 / 50))
        return rows[counts >= min(least, np.partition(counts, -n)[-n])] if len(rows) > n else rows

    def _vectors(self, texts: list[str]) -> np.ndarray:
        embedded = [self.embed(text) for text in texts]
        notes = [e.why_empty("text") for e in embedded if not e.tokens]
        if unknown := dict.fromkeys(word for e in embedded if e.tokens for word in e.unknown):
            notes.append(f"Unknown words were left out: {', '.join(unknown)}.")
        if notes:
            warnings.warn(" ".join(dict.fromkeys(notes)), UnknownWordsWarning, stacklevel=3)
        return np.reshape([e.vectors.sum(axis=0) for e in embedded], (-1, self.dims))

    @cached_property
    def _scale(self) -> np.ndarray:
        return self.singular_values.astype(float) ** self.settings.power

    @cached_property
    def _lengths(self) -> np.ndarray:
        squares = (self._scale**2).astype(self.u.dtype)
        return np.sqrt(np.einsum("ij,ij,j->i", self.u, self.u, squares))

    @cached_property
    def _has_vector(self) -> np.ndarray:
        # What is left of a word that these dimensions miss is rounding, not a direction.
        found = np.abs(self.u[:, 0]) > 1e-12
        found[~found] = (np.abs(self.u[~found]) > 1e-12).any(axis=1)
        return found & (self.weights > 0)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {self.words[row]: row for row in np.flatnonzero(self._has_vector).tolist()}

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._row_of)


def load_space(path: PathLike) -> Space:
    """Open a file that `Space.save` wrote."""
    return Space(**storage.read(path))


def space_from_vectors(table: Any, stop_words: Iterable[str] | None = STOP_WORDS) -> Space:
    """A space from a DataFrame with a row a word, a mapping, or gensim's KeyedVectors."""
    words, u = words_and_vectors(table)
    settings = Settings(stop_words=stop_list(stop_words))
    return Space(words, u, np.ones(len(words)), np.ones(u.shape[1]), None, settings)


def _cosines(vectors: np.ndarray) -> np.ndarray:
    return np.clip(unit(vectors) @ unit(vectors).T, -1, 1)


def _several(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(many_texts(texts, "texts"))
