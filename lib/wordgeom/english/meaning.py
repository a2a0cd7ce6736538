"""What a word of a text brings with it, and what a word of a hypothesis asks for."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from wordgeom.text.wordnet import ENDINGS, WordNet

_PRONOUNS = ["he him his", "she her hers", "i me my", "you your yours"]
PERSON = {form: listed.split()[0] for listed in _PRONOUNS for form in listed.split()}
OTHER_PERSON = {"he": "she", "she": "he", "i": "you", "you": "i"}
MUTUAL = frozenset(["marry", "meet", "resemble", "border", "merge", "equal", "divorce"])
UNLISTED = {"boy": "child", "girl": "child", "kitten": "cat"}  # kinds that WordNet leaves out
LIGHTEST = 0.2  # the weight of the commonest words
REMEMBERED = 2**15  # words, of a few kilobytes each


class Meaning(NamedTuple):
    """One word supports another if it `touches` what the other `asks` for, without denying it."""

    asks: frozenset[str]
    touches: frozenset[str]
    denies: frozenset[str] = frozenset()
    weight: float = LIGHTEST  # 1 for a rare word, which says more
    listed: bool = True  # in WordNet
    verb: bool = False  # of the kind where it matters who did it to whom
    phrases: Mapping[str, str] = {}  # by the next word: "took" has {"over": "take_over"}


@lru_cache(REMEMBERED)
def forms(wordnet: WordNet, word: str) -> Meaning:
    """A word stands for itself in any form: mice for mouse, Europe for European."""
    senses = wordnet.senses(word)
    common = [sense for sense in senses if sense.common]
    lemmas = {word, *(sense.lemma for sense in common)}
    if not senses and len(word) > 4 and word.isalpha():  # there is only the ending to go by
        endings = (rule for rule in ENDINGS["v"] if word.endswith(rule[0]))
        lemmas |= {word.removesuffix(end) + base for end, base in endings}
    derived = wordnet.linked("derived", (sense.lemma + sense.meaning for sense in common))
    weight = max(1 - math.log1p(sum(sense.seen for sense in senses)) / 8, LIGHTEST)
    return Meaning(
        frozenset(lemmas), frozenset([*lemmas, *derived]), weight=weight, listed=bool(senses)
    )


@lru_cache(REMEMBERED)
def implications(wordnet: WordNet, word: str) -> Meaning:
    """A word also brings its synonyms and all that it is a kind of, and denies its opposites."""
    if word in PERSON:
        own, other = frozenset([PERSON[word]]), frozenset([OTHER_PERSON[PERSON[word]]])
        return Meaning(own, own | other, other)
    spelt, senses = forms(wordnet, word), wordnet.senses(word)
    lemmas = sorted({word, *(sense.lemma for sense in senses)})
    every, common = {s.meaning for s in senses}, {s.meaning for s in senses if s.common}
    kinds = [wordnet.senses(UNLISTED[lemma])[0].meaning for lemma in lemmas if lemma in UNLISTED]
    adjectives = wordnet.implied(m for m in common if m[0] == "a")  # freezing is cold, so not hot

    # A shared sense must be common for one of the two words, or a cat (a guy) would be a man. So
    # a word asks for its rare senses by "=", which only a synonym brings, and its common ones by
    # "~" too, which a loose synonym brings. A rare noun can still be a hypernym: an instrument.
    nouns = (m for m in every if m[0] in "np")
    asks = spelt.asks.union(common, nouns, _marked("=", every - common), _marked("~", common))
    alike = _marked("~", [*every, *wordnet.linked("similar", common)])
    brings = spelt.touches.union(wordnet.implied([*common, *kinds]), _marked("=", common), alike)
    denies = frozenset(_marked("~", wordnet.linked("opposite", common | adjectives))) - asks

    seen = [(sense.seen + 0.5, sense.meaning[0] == "v") for sense in senses]
    as_verb = sum(n for n, verb in seen if verb) / sum(n for n, _ in seen) if seen else 0
    verb = word.endswith("ed") or as_verb > (0 if word.endswith("s") else 0.25)
    phrases = {
        end: f"{lemma}_{end}" for lemma in lemmas for end in wordnet.linked("phrases", [lemma])
    }
    phrases |= {end + "s": phrase for end, phrase in phrases.items()}
    return spelt._replace(
        asks=asks,
        touches=brings | denies,
        denies=denies,
        verb=verb and MUTUAL.isdisjoint(lemmas),
        phrases=phrases,
    )


def _marked(mark: str, meanings: Iterable[str]) -> list[str]:
    return [mark + meaning for meaning in meanings]
