"""The residual features: each word of the hypothesis projected by itself.

Each feature is 0 for a copy of the text, and none falls when an unsupported word is added or takes
a supported word's place. So a model whose weights are never positive obeys that logic too.
"""

from bisect import bisect
from collections.abc import Container
from functools import partial
from itertools import accumulate, pairwise

from wordgeom.english.grammar import FUNCTION_WORDS, Reading, read
from wordgeom.english.meaning import LIGHTEST, forms, implications
from wordgeom.english.support import Word, support
from wordgeom.entailment.projection import Pair, Projection
from wordgeom.text.wordnet import WordNet, wordnet

GEOMETRY = ("residual_share", "name_residual", "number_residual")
CUES = ("any_unsupported", "denial", "broken_links")
SPLICE = 0.6  # what is left of links that take more than one sentence of a long text
FLOOR = 0.5  # the least residual of an unsupported word, for a wide span holds anything


def word_support(pair: Pair, infer: bool = True, tables: WordNet | None = None) -> list[Word]:
    """What a text says of each content word of a hypothesis; without `infer`, by forms alone."""
    meaning = partial(implications if infer else forms, tables or wordnet())
    return support(read(pair[0], as_text=True), read(pair[1]), meaning, infer)


def word_residuals(p: Projection, pair: Pair, infer: bool = False) -> list[tuple[str, float]]:
    """Each content word of the hypothesis as typed, and its residual."""
    words = word_support(pair, infer)
    return [(word.typed, r) for word, r in zip(words, residuals(p, words), strict=True)]


def residuals(p: Projection, words: list[Word]) -> list[float]:
    """0 for a supported word, and for any other the sine of its angle to the span.

    An unknown word has 1, as if it had an axis of its own. So has an opposite, however near.
    """
    if all(word.sources for word in words):
        return [0.0] * len(words)
    sines = dict(zip(p.hypothesis.tokens, p.sines(), strict=True))
    return [
        0.0
        if w.sources
        else 1.0
        if w.denied in ("opposite", "roles")
        else max(sines.get(w.typed.lower(), 1.0), FLOOR)
        for w in words
    ]


def geometry(p: Projection, words: list[Word], elsewhere: Container[int]) -> list[float]:
    """The GEOMETRY features. Other sentences of the text support the words `elsewhere`."""
    inside = outside = names = number = 0.0
    for word, residual in zip(words, residuals(p, words), strict=True):
        if word.sources:
            inside += word.meaning.weight
        elif word.place in elsewhere or word.denied in ("negation", "doubt"):
            outside += FLOOR * LIGHTEST  # the text has it, so no stranger in its place costs less
        else:
            outside += residual * word.meaning.weight
            if any(map(str.isdigit, word.typed)):
                names, number = names + residual, max(number, residual)
            elif word.typed[0].isupper() and (word.place or not word.meaning.listed):
                names += residual  # any first word has a capital
    return [outside / (outside + inside), names, number]


def cues(
    text: Reading, hypothesis: Reading, words: list[Word], elsewhere: Container[int], spliced: bool
) -> list[float]:
    """The CUES: what the angles cannot see. A `spliced` hypothesis draws on several sentences."""
    unsupported = [word for word in words if not word.sources]
    one_says_no = bool(text.negated) != bool(hypothesis.negated)
    denial = any(
        one_says_no or (w.denied in ("opposite", "roles") and w.place not in elsewhere)
        for w in unsupported
    )

    # Neighbours in the hypothesis are linked. The further apart in the text, the weaker the link.
    rank = [*accumulate(0 if token in FUNCTION_WORDS else 1 for token in text.tokens)]
    broken = [
        1 - 1 / max(_distance(a.sources, b.sources, rank), 1) if a.sources and b.sources else 1
        for a, b in pairwise(words)
    ]
    intact = 1 - (sum(broken) / len(broken) if broken else bool(unsupported))
    return [float(bool(unsupported)), float(denial), 1 - intact * (SPLICE if spliced else 1.0)]


def _distance(first: list[int], second: list[int], rank: list[int]) -> int:
    """The fewest content words from a place in one ascending list to a place in the other."""
    if len(first) == len(second) == 1:
        return abs(rank[first[0]] - rank[second[0]])
    cuts = ((i, bisect(second, i)) for i in first)
    return min(abs(rank[i] - rank[j]) for i, cut in cuts for j in second[max(cut - 1, 0) : cut + 1])
