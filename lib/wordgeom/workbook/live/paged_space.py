"""The spaces that a page has. They find the rows that a text needs; `Space` does the rest."""

import json
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from wordgeom.lsa.settings import Settings
from wordgeom.lsa.space import Space
from wordgeom.text.embedding import Embedding
from wordgeom.text.tokens import tokenize

ROWS = 128  # vectors in a piece
LISTS = 128  # pieces that list the rare words
COMMON = 20  # occurrences that give a word a row of its own, as they make it a neighbour

# A word's place in the space, its count and weight, and the rows and factors whose sum is its U.
Entry = tuple[int, int, float, list[int], list[float]]


def list_of(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace")) % LISTS


def encode_rows(rows: np.ndarray, bits: np.ndarray) -> bytes:
    """Whole numbers and a scale for each row, byte by byte so that gzip finds the zeros."""
    scales = np.abs(rows).max(axis=1, initial=1e-300) / (2.0 ** (bits - 1) - 1)
    whole = np.rint(rows / scales[:, None]).astype("<i4")
    positive = (whole << 1) ^ (whole >> 31)  # 0, −1, 1, −2, … become 0, 1, 2, 3, …
    return scales.astype("<f8").tobytes() + positive.view(np.uint8).reshape(-1, 4).T.tobytes()


def decode_rows(content: bytes, dims: int) -> np.ndarray:
    n = len(content) // (8 + 4 * dims)
    planes = np.frombuffer(content, np.uint8, offset=8 * n).reshape(4, -1)
    positive = np.stack(tuple(planes), axis=1).view("<i4").reshape(n, dims)
    whole = (positive >> 1) ^ -(positive & 1)
    return (whole * np.frombuffer(content, "<f8", n)[:, None]).astype(np.float32)


class Pieces:
    """The default space, as `pack_space` cut it up. `read` gives the content of each name."""

    def __init__(self, read: Callable[[list[str]], list[bytes]]) -> None:
        about = json.loads(read(["space"])[0])
        self.singular_values = np.array(about["singular_values"])
        self.settings = Settings.from_json(about["settings"])
        listed = zip(about["words"], about["counts"], about["weights"], strict=True)
        self._entries: dict[str, Entry] = {
            word: (row, count, weight, [row], [1.0])
            for row, (word, count, weight) in enumerate(listed)
        }
        self._common = tuple(self._entries)
        self._read = read
        self._lists: set[int] = set()
        self._rows: dict[int, np.ndarray] = {}
        self.table = cache(self._table)
        self.lengths = lru_cache(16)(self._lengths)

    def space_of(self, words: set[str]) -> Space:
        """A space of those of `words` that the whole one has, in the same order as there."""
        entries = self._entries
        self._load_lists(list_of(word) for word in words if word not in entries)
        known = sorted((word for word in words if word in entries), key=lambda w: entries[w][0])
        counts, weights = (np.array([entries[word][i] for word in known]) for i in (1, 2))
        u = self._u(known)
        return Space(tuple(known), u, weights, self.singular_values, counts, self.settings)

    def _table(self, rare_too: bool) -> tuple[tuple[str, ...], np.ndarray]:
        if not rare_too:
            pieces = self._load_rows(range(0, len(self._common), ROWS))
            return self._common, np.concatenate(pieces)[: len(self._common)]
        self._load_lists(range(LISTS))
        words = tuple(self._entries)
        return words, self._u(words)

    def _lengths(self, rare_too: bool, dims: int, power: float) -> np.ndarray:
        u = self.table(rare_too)[1][:, :dims]
        squares = (self.singular_values[:dims] ** (2 * power)).astype(np.float32)
        return np.sqrt(np.einsum("ij,ij,j->i", u, u, squares)).clip(1e-30)

    def _u(self, words: Iterable[str]) -> np.ndarray:
        entries = [self._entries[word] for word in words]
        self._load_rows(row for entry in entries for row in entry[3])
        u = np.zeros((len(entries), len(self.singular_values)), np.float32)
        for total, (*_, rows, factors) in zip(u, entries, strict=True):
            for row, factor in zip(rows, factors, strict=True):
                total += factor * self._rows[row // ROWS][row % ROWS]
        return u

    def _load_lists(self, numbers: Iterable[int]) -> None:
        new = sorted(set(numbers) - self._lists)
        for content in self._read([f"words-{number}" for number in new]):
            self._entries |= json.loads(content)
        self._lists.update(new)

    def _load_rows(self, rows: Iterable[int]) -> list[np.ndarray]:
        numbers = sorted({row // ROWS for row in rows})
        new = [number for number in numbers if number not in self._rows]
        for number, content in zip(new, self._read([f"rows-{n}" for n in new]), strict=True):
            self._rows[number] = decode_rows(content, len(self.singular_values))
        return [self._rows[number] for number in numbers]


@dataclass(frozen=True, eq=False)
class PagedSpace:
    """What the explorers ask of the default space, answered from its pieces."""

    pieces: Pieces
    dims: int
    power: float

    def embed(self, text: str) -> Embedding:
        return _space_for(self, text).embed(text)

    def vector(self, text: str) -> np.ndarray:
        return _space_for(self, text).vector(text)

    def truncate(self, dims: int) -> "PagedSpace":
        return replace(self, dims=dims)

    def nearest(
        self, text: str, n: int = 10, min_count: int | None = None
    ) -> tuple[list[str], np.ndarray]:
        least, own, near = min_count or COMMON, self.embed(text), []
        if own.tokens:  # a shortlist, with room for ties and for the text's own words
            words, u = self.pieces.table(least < COMMON)
            query = own.vectors.sum(axis=0) * self.pieces.singular_values[: self.dims] ** self.power
            dots = np.einsum("ij,j->i", u[:, : self.dims], query.astype(np.float32))
            rank = -dots / self.pieces.lengths(least < COMMON, self.dims, self.power)
            size = min(4 * n + len(own.tokens) + 100 * (least < COMMON), len(words) - 1)
            near = [words[row] for row in np.argpartition(rank, size)[:size]]
        return _space_for(self, text, *near).nearest(text, n, least)


@lru_cache(64)
def _space_for(paged: PagedSpace, text: str, *more: str) -> Space:
    words = {*tokenize(text), *more} - paged.pieces.settings.stop_words
    return paged.pieces.space_of(words).truncate(paged.dims).scaled(paged.power)


@dataclass(frozen=True, eq=False, repr=False)
class AbridgedSpace(Space):
    """A reader's own space, without the rarest words if it was too large for a page."""

    left_out: frozenset[str] = frozenset()

    def embed(self, text: str) -> Embedding:
        embedding = super().embed(text)
        if absent := [word for word in embedding.unknown if word in self.left_out]:
            raise ValueError(
                f"To stay small, this page leaves out “{'”, “'.join(absent[:12])}”, which the "
                "space has. The notebook can use every word."
            )
        return embedding
