"""Pairs made by rule, to teach what RTE has too few examples of."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from wordgeom.english.grammar import FUNCTION_WORDS, NEGATIONS
from wordgeom.text.tokens import tokenize

T = TypeVar("T")


def made_pairs(pairs: Iterable[tuple[str, str]], seed: int = 0) -> Iterator[tuple[str, str, bool]]:
    """For each pair of a development set, a true pair and a false one: text, hypothesis, label.

    The true one is the hypothesis against itself. The false one is a copy with a "not" or with
    a stranger among its words, or else a heap of words picked from all over the text.
    """
    draw = random.Random(seed).random  # the one method whose numbers every Python keeps

    def pick(items: Sequence[T]) -> T:
        return items[int(draw() * len(items))]

    tokenized = [[tokenize(part, lower=False) for part in pair] for pair in pairs]
    strangers = [word for _, words in tokenized for word in _content(words)]
    for text, words in tokenized:
        if len(_content(words)) < 2 or not NEGATIONS.isdisjoint(words + text):
            continue
        source, spoilt, way = words, list(words), pick(["not", "stranger", "stranger", "heap"])
        if way == "heap":
            source, spoilt = text, [pick(_content(text)) for _ in range(6)]
        elif way == "not":
            spoilt.insert(words.index(pick(_content(words)[1:])), "not")
        else:
            spoilt[words.index(pick(_content(words)))] = pick(strangers)
        if spoilt != words:
            yield " ".join(words), " ".join(words), True
            yield " ".join(source), " ".join(spoilt), False


def _content(words: list[str]) -> list[str]:
    return [word for word in words if word.lower() not in FUNCTION_WORDS]
