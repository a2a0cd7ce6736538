"""Who did what to whom: where a hypothesis has the text's words, but in the wrong order."""

from bisect import bisect
from collections.abc import Iterator
from itertools import product

from wordgeom.english.grammar import ARTICLES, PREPOSITIONS, passive, states

NEAR = 3  # who and whom are among this many supported words on each side of their verb

Sources = dict[int, list[int]]  # a place in the hypothesis, and the places in the text behind it


def swapped(text: list[str], hypothesis: list[str], sources: Sources, verbs: list[int]) -> set[int]:
    """The places of "Mary likes John", all three, if the text only has "John likes Mary".

    A preposition links two words as one of the `verbs` does: from Paris to Rome.
    """
    found = {place for i in verbs for place in _doer_as_done(text, hypothesis, sources, i)}
    order = [j for places in sources.values() for j in places]
    if order == sorted(order) and "by" not in text and "by" not in hypothesis:
        return found
    links = {i: sources[i] for i in verbs}
    for i, token in enumerate(hypothesis):
        if token in PREPOSITIONS and token in text:
            links[i] = [j for j, other in enumerate(text) if other == token]
    return found.union(*_triples(text, hypothesis, sources, links))


def _doer_as_done(text: list[str], hypothesis: list[str], sources: Sources, i: int) -> list[int]:
    """The places of "the dog was chased", if the text only has "the dog chased the cat"."""
    j = sources[i][0]
    if len(sources[i]) > 1 or ARTICLES.isdisjoint(text[j + 1 : j + 2]) or "by" in hypothesis:
        return []
    if passive(hypothesis, i) != (True,) or passive(text, j) != (False,):
        return []
    doers = [a for a in sources if a < i and sources[a][-1] < j][-1:]
    return [place for a in doers if states(text, sources[a][-1], j, j + 1) for place in (a, i)]


def _triples(
    text: list[str], hypothesis: list[str], sources: Sources, links: Sources
) -> Iterator[tuple[int, int, int]]:
    for i, places in links.items():
        before, after = [a for a in sources if a < i][-NEAR:], [b for b in sources if b > i][:NEAR]
        voices = passive(hypothesis, i) if before and after else ()
        turns = [
            (j, said != asked) for asked in voices for j in places for said in passive(text, j)
        ]
        for a, b in product(before, after):
            # Where the voice changes, so should the order.
            orders = [
                (sources[b], j, sources[a], True) if turn else (sources[a], j, sources[b], False)
                for j, turn in turns
            ]
            if any(first[0] < j < last[-1] for first, j, last, _ in orders):
                continue
            for first, j, last, turn in orders:
                if last[0] < j < first[-1]:
                    subject, target = last[bisect(last, j - 1) - 1], first[bisect(first, j)]
                    agent_named = not turn or "by" in text[j:target] + hypothesis[i:b]
                    if agent_named and states(text, subject, j, target):
                        yield a, i, b
