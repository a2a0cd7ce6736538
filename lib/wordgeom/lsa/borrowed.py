"""A table of vectors that was made elsewhere, whose keys may have capitals or be phrases."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import Any

import numpy as np

from wordgeom.text.tokens import tokenize

_RUNS = re.compile(r"([^\W_]+)")  # splits a text into gaps and runs of letters, by turns
_GAP = re.compile(r"[\s_]+")
_JOINED = re.compile(r"[\s_-]")
_POSSESSIVE = re.compile(r"^['’]s\b")


class Spellings:
    """Finds a text's words among the keys: as typed, or else in any case."""

    def __init__(self, row_of: dict[str, int]) -> None:
        self._keys = row_of
        self._any_case = {key.lower(): row for key, row in reversed(row_of.items())}
        self._phrases: dict[str, str] = {}  # the key for New_York, and for new_york
        self._longest: dict[str, int] = {}  # the most runs in a phrase that starts with this one
        for key in filter(_JOINED.search, row_of):
            if len(runs := _RUNS.findall(key)) > 1:
                joined, first = _GAP.sub("_", key), runs[0].lower()
                self._phrases[joined] = key
                self._phrases.setdefault(joined.lower(), key)
                self._longest[first] = max(len(runs), self._longest.get(first, 0))

    def find(self, text: str, stop_words: Container[str]) -> tuple[list[str], list[int | None]]:
        """The words and phrases of `text`, and each one's row, if it has one."""
        one_word = tokenize(text) == [text.lower()]
        if text in self._keys or text in self._any_case:  # even a stop word, or C++
            return [text.lower() if one_word else text], [self._row(text)]
        words: list[str] = []
        rows: list[int | None] = []
        for plain, phrase in self._split(text):
            typed = [
                word for word in tokenize(plain, lower=False) if word.lower() not in stop_words
            ]
            words += map(str.lower, typed)
            rows += map(self._row, typed)
            if phrase:
                words.append(phrase)
                rows.append(self._keys[phrase])
        return words, rows

    def _row(self, word: str) -> int | None:
        return self._keys.get(word, self._keys.get(word.lower(), self._any_case.get(word.lower())))

    def _split(self, text: str) -> Iterator[tuple[str, str]]:
        """Each stretch of plain text with the phrase that follows it. The longest phrase wins."""
        parts = _RUNS.split(text) if self._phrases else [text]
        done = 0
        for start in range(1, len(parts), 2):
            most = self._longest.get(parts[start].lower(), 0) if start > done else 0
            for end in range(min(start + 2 * most, len(parts)) - 1, start + 1, -2):
                if phrase := self._phrase(parts[start:end]):
                    yield _POSSESSIVE.sub("", "".join(parts[done:start])), phrase
                    done = end
                    break
        yield _POSSESSIVE.sub("", "".join(parts[done:])), ""

    def _phrase(self, parts: list[str]) -> str | None:
        typed = "".join(parts)
        joined = _GAP.sub("_", typed)
        key = self._phrases.get(joined) or self._phrases.get(joined.lower())
        # A white house is not the White_House, but new york is New_York if there is no "york".
        if key and not key.islower() and typed.islower() and " " in typed:
            return None if all(run in self._keys for run in parts[::2]) else key
        return key


def words_and_vectors(table: Any) -> tuple[tuple[str, ...], np.ndarray]:
    """The keys and a copy of the rows of a DataFrame, a mapping or gensim's KeyedVectors."""
    if hasattr(table, "columns") and hasattr(table, "index"):
        words, rows = tuple(table.index), table
    elif isinstance(table, Mapping):
        words, rows = tuple(table), list(table.values())
    elif hasattr(table, "index_to_key"):
        words, rows = tuple(table.index_to_key), table.vectors
    else:
        raise ValueError("Give a DataFrame indexed by word, a dict of vectors or KeyedVectors.")
    if not all(isinstance(word, str) for word in words):
        raise ValueError("Every word must be a str. In a DataFrame, the words are the index.")
    if repeated := [word for word, times in Counter(words).items() if times > 1]:
        raise ValueError(f"Some words have more than one vector: {', '.join(repeated[:5])}.")
    try:
        u = np.asarray(rows)
        u = np.array(u, dtype=np.float32 if u.dtype == np.float32 else float, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError("The vectors must be numbers, as many for each word.") from error
    if u.ndim != 2 or u.size == 0 or not np.isfinite(u).all():
        raise ValueError("The table must hold a row of finite numbers for each word.")
    return words, u
