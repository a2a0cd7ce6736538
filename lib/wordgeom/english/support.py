"""Which words of a hypothesis a text supports, and which it denies."""

from collections.abc import Callable
from typing import NamedTuple

from wordgeom.english.grammar import FUNCTION_WORDS, HEDGES, MODALS, NEGATIONS, Reading, doubted
from wordgeom.english.meaning import PERSON, Meaning
from wordgeom.english.roles import swapped

RIVALS = {"on": {"off", "under"}, "for": {"against"}, "in": {"outside"}}
WHY = {  # a word is unsupported, by its `denied`
    "": "missing",
    "negation": "negated",
    "opposite": "opposite",
    "doubt": "doubted",
    "roles": "wrong role",
}
_SKIPPED = {False: FUNCTION_WORDS, True: FUNCTION_WORDS - set(PERSON)}

Offer = tuple[Meaning, list[int]]  # a word or phrase of the text, and its places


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
    """Each content word of the hypothesis. To `infer` is to mind roles, doubts and pronouns too."""
    skipped, following = _SKIPPED[infer], [*hypothesis.tokens[1:], ""]
    places: dict[str, list[int]] = {}
    for j, token in enumerate(text.tokens):
        if token not in skipped:
            places.setdefault(token, []).append(j)
    offers: list[Offer] = []
    words = []
    for i, token in enumerate(hypothesis.tokens):
        if token in skipped:
            rivalled = infer and token in RIVALS and not RIVALS[token].isdisjoint(places)
            if rivalled and token not in text.tokens and i not in hypothesis.negated:
                words.append(Word(hypothesis.typed[i], i, meaning(token), [], "opposite"))
            continue
        wanted, sources, denied = meaning(token), places.get(token, []), ""
        if not sources or i in hypothesis.negated or not text.negated.isdisjoint(sources):
            offers = offers or _offers(text.tokens, places, meaning)
            found, denied = _sources(text, hypothesis, i, wanted, offers)
            sources = [j for j in sources if j in found] or found  # the very word, if it will do
        if not sources and not denied:  # it may be half of a phrase, as in "musical instrument"
            for k in range(max(i - 1, 0), i + 1):
                if phrase := meaning(hypothesis.tokens[k]).phrases.get(following[k]):
                    sources = sources or _sources(text, hypothesis, i, meaning(phrase), offers)[0]
        if sources or denied or token not in PERSON:  # "he" can be anyone but "she"
            words.append(Word(hypothesis.typed[i], i, wanted, sources, "" if sources else denied))
    # A "not" that the text lacks, and that no word has answered for, is itself unsupported.
    answered = any(w.sources or w.denied for w in words if w.place in hypothesis.negated)
    if words and hypothesis.negated and not text.negated and not answered:
        i = min(i for i in hypothesis.negated if hypothesis.tokens[i] in NEGATIONS)
        words = sorted(
            [*words, Word(hypothesis.typed[i], i, meaning("not"), [], "negation")],
            key=lambda word: word.place,
        )
    return _second_thoughts(text, hypothesis, words) if infer else words


def _offers(
    tokens: list[str], places: dict[str, list[int]], meaning: Callable[[str], Meaning]
) -> list[Offer]:
    words, following = [(meaning(word), at) for word, at in places.items()], [*tokens[1:], ""]
    phrases = [(held.phrases.get(following[j]), j) for held, at in words for j in at]
    return words + [(meaning(phrase), [j]) for phrase, j in phrases if phrase]


def _sources(
    text: Reading, hypothesis: Reading, i: int, wanted: Meaning, offers: list[Offer]
) -> tuple[list[int], str]:
    """The places in the text that support the word at place i, and why any others don't."""
    sources, denied, negated = [], set(), i in hypothesis.negated
    for held, places in (
        offers if negated else [o for o in offers if not wanted.asks.isdisjoint(o[0].touches)]
    ):
        opposite = not wanted.asks.isdisjoint(held.denies)
        for j in places:
            if opposite:
                if negated and j not in text.negative:
                    sources.append(j)  # what is cold is not hot
                elif j not in text.negated:
                    denied.add("opposite")
            elif negated and j in text.negated:
                if not held.asks.isdisjoint(wanted.touches) and held.asks.isdisjoint(wanted.denies):
                    sources.append(j)  # "no" turns implication round: no animal, so no dog
            elif not wanted.asks.isdisjoint(held.touches):
                says_no = j in text.negated and i not in hypothesis.negative
                if says_no or (negated and j not in text.negative):
                    denied.add("negation")
                else:
                    sources.append(j)
    if "opposite" in denied:  # against "rose", only "fell" or a synonym supports "fell"
        alike = {j for held, at in offers if not wanted.asks.isdisjoint(held.asks) for j in at}
        sources = [j for j in sources if j in alike]
    return sorted(set(sources)), min(denied, default="")


def _second_thoughts(text: Reading, hypothesis: Reading, words: list[Word]) -> list[Word]:
    """Take back the support of words that are only doubted, or are in the wrong roles."""
    sources = {word.place: word.sources for word in words if word.sources}
    verbs = [word.place for word in words if word.sources and word.meaning.verb]
    denials = dict.fromkeys(swapped(text.tokens, hypothesis.tokens, sources, verbs), "roles")
    if not HEDGES.isdisjoint(text.tokens):
        careful = (
            w in MODALS or (w in HEDGES and i in sources) for i, w in enumerate(hypothesis.tokens)
        )
        doubts = set() if any(careful) else doubted(text.tokens)
        denials |= {
            i: "doubt" for i in sources.keys() - hypothesis.negated if doubts.issuperset(sources[i])
        }
    return [
        w._replace(sources=[], denied=denials[w.place]) if w.place in denials else w for w in words
    ]
