"""The residual features: each word of the hypothesis projected by itself, and three plain cues.

They were chosen by cross-validation on the three RTE development sets.
"""

from bisect import bisect
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

import numpy as np
import snowballstemmer

from wordgeom.entailment.metrics import Pair
from wordgeom.entailment.projection import Projection
from wordgeom.text.tokens import STOP_WORDS, tokenize

GEOMETRY = ("mean_residual", "largest_residual", "name_residual", "number_residual")
CUES = ("negation_mismatch", "log_gap", "log_text_length")

NEGATIONS = frozenset(
    ["not", "no", "never", "none", "nobody", "nothing", "neither", "nor", "without"]
)
PREFIX = 5  # letters that two forms of a word must share, at least


def word_residuals(p: Projection, pair: Pair) -> list[tuple[str, float]]:
    """Each content word of the hypothesis as typed, and the sine of its angle to the span.

    A word that the text holds in some form has residual 0. Any other unknown word has 1, as if
    it had an axis of its own.
    """
    sines = dict(zip(p.hypothesis.tokens, p.sines(), strict=True))
    text = tokenize(pair[0])
    stems, by_prefix = set(map(_stem, text)), defaultdict(set)
    for word in filter(str.isalpha, text):
        by_prefix[word[:PREFIX]].add(word)
    residuals = []
    for typed in tokenize(pair[1], lower=False):
        if (word := typed.lower()) not in STOP_WORDS:
            held = _stem(word) in stems or any(_alike(word, w) for w in by_prefix[word[:PREFIX]])
            residuals.append((typed, 0.0 if held else sines.get(word, 1.0)))
    return residuals


def geometry(p: Projection, pair: Pair) -> list[float]:
    """The GEOMETRY features of a pair that can be scored."""
    words, found = zip(*(word_residuals(p, pair) or [("", 0.0)]), strict=True)
    residuals = np.array(found)
    letters = np.array([len(word) for word in words])  # longer words tend to say more
    number = np.array([any(map(str.isdigit, word)) for word in words])
    name = np.array([word[:1].isupper() for word in words])
    name[0] &= tokenize(pair[1], lower=False)[0] != words[0]  # any first word has a capital
    return [
        residuals @ letters / max(letters.sum(), 1),
        residuals.max(),
        residuals[name | number].sum(),
        residuals[number].max(initial=0),
    ]


@lru_cache(maxsize=10_000)
def cues(pair: Pair) -> tuple[float, ...]:
    """The CUES: what a bag of words cannot see."""
    text, hypothesis = map(tokenize, pair)
    wanted = [_stem(word) for word in hypothesis if word not in STOP_WORDS]
    places: dict[str, list[int]] = {stem: [] for stem in wanted}
    matched = []
    content = (i for i, word in enumerate(text) if word not in STOP_WORDS)
    for place, i in enumerate(content):
        if (stem := _stem(text[i])) in places:
            places[stem].append(place)
            matched.append(i)

    # A negation matters only in the stretch of the text that the hypothesis draws on.
    stretch = text[max(matched[0] - 3, 0) : matched[-1] + 1] if matched else []
    mismatch = NEGATIONS.isdisjoint(stretch) != NEGATIONS.isdisjoint(hypothesis)
    # Neighbours in the hypothesis that lie far apart in the text are probably unrelated there.
    neighbours = set(pairwise(stem for stem in wanted if places[stem]))
    gaps = [_distance(places[a], places[b]) for a, b in neighbours]
    return mismatch, np.log1p(max(gaps, default=2)), np.log(max(len(text), 1))


def _alike(a: str, b: str) -> bool:
    """Like Europe and European, which stemming leaves apart; unlike Austria and Australia."""
    shorter, longer = sorted((a, b), key=len)
    return longer.startswith(shorter[:-1])


def _distance(first: list[int], second: list[int]) -> int:
    """The least distance between a place in one ascending list and a place in the other."""
    cuts = ((i, bisect(second, i)) for i in first)
    return min(abs(i - j) for i, cut in cuts for j in second[max(cut - 1, 0) : cut + 1])


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(word)  # a stemmer is not thread-safe
