"""What a word of a text brings with it, and what a word of a hypothesis asks for."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wordgeom.text.wordnet import ENDINGS, WordNet

PERSON = dict.fromkeys(["he", "him", "his"], "he") | dict.fromkeys(["she", "her", "hers"], "she")
UNLISTED = {"boy": "child", "girl": "child", "kitten": "cat"}  # kinds that WordNet leaves out
LIGHTEST = 0.2  # the weight of the commonest words


class Meaning(NamedTuple):
    """One word supports another if it `brings` something that the other `asks` for."""

    asks: frozenset[str]
    brings: frozenset[str]
    denies: frozenset[str] = frozenset()
    weight: float = LIGHTEST  # 1 for a rare word, which says more
    listed: bool = True  # in WordNet
    verb: bool = False
    phrases: Mapping[str, str] = {}  # by the next word: "took" has {"over": "take_over"}


@lru_cache(maxsize=100_000)
def forms(wordnet: WordNet, word: str) -> Meaning:
    """A word stands for itself in any form: mice for mouse, Europe for European."""
    senses = wordnet.senses(word)
    common = [sense for sense in senses if sense.common]
    lemmas = {word, *(sense.lemma for sense in common)}
    if not senses and len(word) > 4 and word.isalpha():  # there is only the ending to go by
        lemmas |= {
            word.removesuffix(end) + base for end, base in ENDINGS["v"] if word.endswith(end)
        }
    derived = wordnet.linked("derived", (sense.lemma + sense.meaning for sense in common))
    weight = max(1 - math.log1p(sum(sense.seen for sense in senses)) / 8, LIGHTEST)
    return Meaning(
        frozenset(lemmas), frozenset([*lemmas, *derived]), weight=weight, listed=bool(senses)
    )


@lru_cache(maxsize=100_000)
def implications(wordnet: WordNet, word: str) -> Meaning:
    """A word also brings its synonyms and all that it is a kind of, and denies its opposites."""
    if word in PERSON:
        own = frozenset([PERSON[word]])
        return Meaning(own, own, frozenset(PERSON.values()) - own)
    senses = wordnet.senses(word + "." if "." in word else word)  # as in u.s.
    every = {sense.meaning for sense in senses}
    common = {sense.meaning for sense in senses if sense.common}
    # A shared sense must be common for one of the two words, or a cat (a guy) would be a man.
    # So a meaning in capitals is one that is common for the word that asks.
    asks = every | {meaning.upper() for meaning in common}
    kinds = [wordnet.senses(UNLISTED[s.lemma])[0].meaning for s in senses if s.lemma in UNLISTED]
    brings = wordnet.implied([*common, *kinds]) | {meaning.upper() for meaning in every}
    brings |= {meaning.upper() for meaning in wordnet.linked("similar", common)}  # rich, wealthy
    adjectives = wordnet.implied(m for m in common if m[0] == "a")  # freezing is cold, so not hot
    denies = {meaning.upper() for meaning in wordnet.linked("opposite", common | adjectives)} - asks

    as_verb = sum(sense.seen + 0.5 for sense in senses if sense.meaning[0] == "v")
    verb = word.endswith("ed") or as_verb > (
        0 if word.endswith("s") else sum(sense.seen + 0.5 for sense in senses) / 4
    )
    lemmas = sorted({word, *(sense.lemma for sense in senses)})
    phrases = {
        end + s: f"{lemma}_{end}"
        for lemma in lemmas
        for end in wordnet.linked("phrases", [lemma])
        for s in ("s", "")
    }
    spelt = forms(wordnet, word)
    return spelt._replace(
        asks=spelt.asks | asks,
        brings=spelt.brings | brings,
        denies=frozenset(denies),
        verb=verb,
        phrases=phrases,
    )
