"""Which words of a hypothesis a text supports, and which it denies."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from wordgeom.entailment import grammar
from wordgeom.entailment.grammar import FUNCTION_WORDS, PREPOSITIONS, Reading
from wordgeom.entailment.meaning import PERSON, Meaning

MUTUAL = frozenset(["marry", "meet", "resemble", "border", "merge", "equal", "divorce"])
RIVALS = {"on": ("off", "under"), "for": ("against",), "in": ("outside",)}
NEAR = 3  # who and whom are among this many supported words on each side of their verb
_SKIPPED = {False: FUNCTION_WORDS, True: FUNCTION_WORDS - set(PERSON)}


class Word(NamedTuple):
    """A content word of a hypothesis, and what a text says of it."""

    typed: str
    place: int  # among the hypothesis's tokens
    meaning: Meaning
    sources: list[int]  # the places of the text's words that support it, if any
    denied: str = ""  # or why those that might, don't: "negation", "opposite", "doubt" or "roles"


def support(
    text: Reading, hypothesis: Reading, meaning: Callable[[str], Meaning], infer: bool
) -> list[Word]:
    """Each content word of the hypothesis. To `infer` is to mind roles, doubts, he and she too."""
    skipped = _SKIPPED[infer]
    places: dict[str, list[int]] = {}
    for j, token in enumerate(text.tokens):
        if token not in skipped:
            places.setdefault(token, []).append(j)
    negations = bool(text.negated or hypothesis.negated)
    offered: list[tuple[Meaning, list[int]]] = []
    words = []
    for i, token in enumerate(hypothesis.tokens):
        if token in skipped:
            if (
                infer
                and token in RIVALS
                and _has_rival(text, token)
                and i not in hypothesis.negated
            ):
                words.append(Word(hypothesis.typed[i], i, meaning(token), [], "opposite"))
            continue
        wanted, sources, denied = meaning(token), places.get(token, []), ""
        if negations or not sources:
            offered = offered or _offered(text.tokens, places, meaning)
            found, denied = _sources(text, hypothesis, i, wanted, offered)
            sources = [j for j in sources if j in found] or found  # the very word, if it will do
        for start in (i - 1, i) if infer and not (sources or denied) else ():
            if (
                start >= 0
                and not sources
                and (phrase := _phrase(hypothesis.tokens, start, meaning))
            ):
                sources = _sources(text, hypothesis, i, meaning(phrase), offered)[0]
        if sources or denied or token not in PERSON:  # "he" can be anyone but "she"
            words.append(Word(hypothesis.typed[i], i, wanted, sources, "" if sources else denied))
    if not infer:
        return words
    denials = dict.fromkeys(_doubts(text, hypothesis, words), "doubt")
    denials |= dict.fromkeys(_swaps(text.tokens, hypothesis.tokens, words), "roles")
    return (
        [
            w._replace(sources=[], denied=denials[w.place]) if w.place in denials else w
            for w in words
        ]
        if denials
        else words
    )


def _has_rival(text: Reading, preposition: str) -> bool:
    return preposition not in text.tokens and any(w in text.tokens for w in RIVALS[preposition])


def _offered(
    tokens: list[str], places: dict[str, list[int]], meaning: Callable[[str], Meaning]
) -> list[tuple[Meaning, list[int]]]:
    offered = [(meaning(word), at) for word, at in places.items()]
    following = [*tokens[1:], ""]
    return offered + [
        (meaning(held.phrases[following[j]]), [j])
        for held, at in offered
        for j in at
        if following[j] in held.phrases
    ]


def _phrase(tokens: list[str], start: int, meaning: Callable[[str], Meaning]) -> str:
    return meaning(tokens[start]).phrases.get("".join(tokens[start + 1 : start + 2]), "")


def _sources(
    text: Reading,
    hypothesis: Reading,
    i: int,
    wanted: Meaning,
    offered: list[tuple[Meaning, list[int]]],
) -> tuple[list[int], str]:
    sources, denied, asks, negated = [], set(), wanted.asks, i in hypothesis.negated
    for held, places in offered:
        opposite = not asks.isdisjoint(held.denies)
        follows = not asks.isdisjoint(held.brings)
        for j in places if opposite or follows or negated else ():
            if opposite:
                if negated and j not in text.negative:
                    sources.append(j)  # what is cold is not hot
                elif j not in text.negated:
                    denied.add("opposite")
            elif negated and j in text.negated:
                if not held.asks.isdisjoint(wanted.brings):
                    sources.append(j)  # "no" turns implication round: no animal, so no dog
            elif follows:
                clash = (
                    j not in text.negative
                    if negated
                    else j in text.negated and i not in hypothesis.negative
                )
                if clash:
                    denied.add("negation")
                else:
                    sources.append(j)
    return sorted(sources), min(denied, default="")


def _doubts(text: Reading, hypothesis: Reading, words: list[Word]) -> list[int]:
    """The places of words that the text only doubts, unless the hypothesis is as careful."""
    if grammar.HEDGES.isdisjoint(text.tokens) or not grammar.MODALS.isdisjoint(hypothesis.tokens):
        return []
    if any(word.sources and hypothesis.tokens[word.place] in grammar.HEDGES for word in words):
        return []
    doubted = grammar.doubted(text.tokens)
    return [
        w.place
        for w in words
        if w.sources and doubted.issuperset(w.sources) and w.place not in hypothesis.negated
    ]


def _swaps(text: list[str], hypothesis: list[str], words: list[Word]) -> set[int]:
    """The places of "Mary likes John", all three, if the text only has "John likes Mary"."""
    held = [word for word in words if word.sources]
    links = [
        (w.place, w.sources)
        for w in held[1:-1]
        if w.meaning.verb and MUTUAL.isdisjoint(w.meaning.asks)
    ]
    for i, token in enumerate(hypothesis):
        if token in PREPOSITIONS and token in text:
            links.append((i, [j for j, other in enumerate(text) if other == token]))
    swapped: set[int] = set()
    for i, places in links:
        before = [word for word in held if word.place < i][-NEAR:]
        after = [word for word in held if word.place > i][:NEAR]
        # Where the voice changes, so should the order.
        turns = [
            (j, asked != said)
            for j in places
            for said in grammar.passive(text, j)
            for asked in grammar.passive(hypothesis, i)
        ]
        for a, b in product(before, after):
            orders = [(b, j, a, True) if turned else (a, j, b, False) for j, turned in turns]
            if any(first.sources[0] < j < last.sources[-1] for first, j, last, _ in orders):
                continue
            for first, j, last, turned in orders:
                # The nearest are enough, and a text can hold a word a thousand times.
                k = max((k for k in last.sources if k < j), default=None)
                m = min((m for m in first.sources if m > j), default=None)
                if k is None or m is None or not grammar.states(text, k, j, m):
                    continue
                if not turned or "by" in text[j:m] + hypothesis[i : b.place]:
                    swapped |= {a.place, i, b.place}
    return swapped
