"""Events from real text: "this word is in the sentence". Word order and repeats are ignored."""

import functools
import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from wordgeom.text.tokens import tokenize
from wordgeom.venn.estimators import joint

SMOOTHING = 0.5  # chosen on development sentences, in notebook 08
MAX_WORDS = 500  # in one table, whose cost grows with their square
MAX_ESTIMATED = 12  # words in one estimate, which looks at each of their subsets

Words = str | Sequence[str]  # a text, or its words


class SentenceCounts:
    """Which sentences hold which words. Estimates use the counts of words and pairs alone."""

    def __init__(self, sentences: Iterable[Words]) -> None:
        if isinstance(sentences, str):
            raise ValueError("Give a list of sentences, not one string.")
        self.sentences = [_distinct(sentence) for sentence in sentences]
        self._places: dict[str, list[int]] = defaultdict(list)
        for i, sentence in enumerate(self.sentences):
            for word in sentence:
                self._places[word].append(i)
        if not self._places:
            raise ValueError("The sentences hold no words.")
        self._bitsets: dict[str, int] = {}
        self.words = sorted(self._places, key=lambda word: (-len(self._places[word]), word))

        # Long sentences bring all their words together, so even unrelated words meet more
        # often than independence says. This is by how much, over all pairs.
        seen = sum(len(sentence) * (len(sentence) - 1) for sentence in self.sentences)
        singles = [len(places) for places in self._places.values()]
        expected = (sum(singles) ** 2 - sum(n * n for n in singles)) / len(self)
        self.lift = seen / expected if seen else 1.0

    def __len__(self) -> int:
        return len(self.sentences)

    def __contains__(self, word: str) -> bool:
        return word in self._places

    def __repr__(self) -> str:
        return f"<SentenceCounts: {len(self):,} sentences, {len(self.words):,} words>"

    def count(self, words: Words) -> int:
        """How many sentences hold all these words."""
        bitsets = map(self._bitset, _some(words))
        return functools.reduce(operator.and_, bitsets).bit_count()

    def estimate(
        self, words: Words, method: str = "max_entropy", smoothing: float = SMOOTHING
    ) -> float:
        """The probability that a sentence holds all these words, by one of `METHODS`.

        One more word can only make a set rarer, but the methods do not know that. So this is
        the least that the method gives to any subset of the words, taken in their order.
        """
        words = self.known(words)
        if method != "markov":
            words = sorted(words)  # so that typing order does not decide between equally rare words
        table, n = self.tables([words], smoothing)[0], len(words)
        sizes = [n] if method == "independence" else range(1, n + 1)  # a product can only fall
        if len(sizes) > MAX_ESTIMATED:
            raise ValueError(
                f"Give at most {MAX_ESTIMATED} different words, not {n}. With more, the estimate "
                "could be higher than that of some of the words alone, which is impossible."
            )
        subsets = (np.array(list(itertools.combinations(range(n), size))) for size in sizes)
        least = min(joint(table[s[:, :, None], s[:, None, :]], method).min() for s in subsets)
        if method == "independence" and least < np.finfo(float).tiny:
            raise ValueError("The probability is too small for a float. Give fewer words.")
        return float(least)

    def tables(self, sets: Iterable[Words], smoothing: float = SMOOTHING) -> np.ndarray:
        """Singles and pairs (m, n, n) for m sets of n words each, as `joint` takes them.

        A pair seen x times, where unrelated words would be seen e times, is given the count
        e (x + w) / (e + w), with w = smoothing × √e. That lies between x and e, and is never 0.
        With `smoothing=0` the counts are left as they are.
        """
        if not 0 <= smoothing < math.inf:
            raise ValueError(f"smoothing must be 0 or more, not {smoothing}.")
        groups = [self.known(words) for words in sets]
        if len({len(words) for words in groups}) != 1:
            raise ValueError("Give one or more sets, each with the same number of different words.")
        n = len(groups[0])
        i, j = np.triu_indices(n, 1)
        singles = np.array([[len(self._places[word]) for word in words] for words in groups])
        x, y = singles[:, i], singles[:, j]
        together = functools.cache(lambda pair: operator.and_(*map(self._bitset, pair)).bit_count())
        pairs = np.array([list(map(together, itertools.combinations(g, 2))) for g in groups])
        if smoothing:
            usual = self.lift * x * y / len(self)
            weight = smoothing * np.sqrt(usual)
            pairs = usual * (pairs + weight) / (usual + weight)
            pairs = pairs.clip(x + y - len(self), np.minimum(x, y))
        tables = np.empty((len(groups), n, n))
        tables[:, i, j] = tables[:, j, i] = pairs
        tables[:, range(n), range(n)] = singles
        return tables / len(self)

    def known(self, words: Words) -> tuple[str, ...]:
        """The different words, in order. Raises a ValueError that names any never seen."""
        words = _some(words)
        if len(words) > MAX_WORDS:
            raise ValueError(f"Give at most {MAX_WORDS} different words, not {len(words):,}.")
        if unknown := [word for word in words if word not in self._places]:
            named = ", ".join(f"“{word[:40]}”" for word in unknown)
            raise ValueError(f"No counted sentence holds {named}. Try a commoner word.")
        return words

    def _bitset(self, word: str) -> int:
        """An integer whose bit i says whether sentence i holds the word."""
        if word in self._places and word not in self._bitsets:
            bits = np.zeros(len(self), dtype=bool)
            bits[self._places[word]] = True
            self._bitsets[word] = int.from_bytes(np.packbits(bits).tobytes())
        return self._bitsets.get(word, 0)


def brown_halves(seed: int = 0) -> tuple[SentenceCounts, SentenceCounts]:
    """The Brown corpus's sentences, shuffled and halved: one half to count, one to hold out."""
    from wordgeom.text.datasets import brown_sentences

    sentences = [words for sentence in brown_sentences() if (words := tokenize(sentence))]
    shuffled = [sentences[i] for i in np.random.default_rng(seed).permutation(len(sentences))]
    half = len(shuffled) // 2
    return SentenceCounts(shuffled[:half]), SentenceCounts(shuffled[half : 2 * half])


def _distinct(words: Words) -> tuple[str, ...]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        words = tokenize(words)
    return tuple(dict.fromkeys(map(str.lower, words)))


def _some(words: Words) -> tuple[str, ...]:
    if distinct := _distinct(words):
        return distinct
    raise ValueError("Give at least one word.")
