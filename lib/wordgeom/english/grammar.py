"""The little English grammar that a bag of words lacks: what is negated, and who did what.

It goes by function words and punctuation alone, so adding a word changes nothing for the others.
"""

import re
from itertools import groupby, islice
from typing import NamedTuple

from wordgeom.text.tokens import STOP_WORDS, tokenize


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NEGATIONS = _words("not no never none nobody nothing neither nor without")
WHOLE_CLAUSE = _words("none nobody nothing")
NEW_CLAUSE = _words("and but who which because while when although though after before until if so")
BE = _words("am is are was were be been being")
ARTICLES = _words("a an the this these those his her its their my your our")
FUNCTION_WORDS = STOP_WORDS | NEGATIONS | _words("some something who")
PREPOSITIONS = _words(
    "to from in on into onto of for than over under above below behind inside before after"
)
MODALS = _words("might could if")
HEDGES = MODALS | _words(
    "may whether perhaps possibly allegedly unable fail fails failed refuse refuses refused deny "
    "denies denied hope hopes hoped want wants wanted try tries tried plans planned"
)
_PAUSE = re.compile(r"[,;:.!?](?!\w)|[()–—\n]| - ")
_NO_NEGATION = re.compile(r"\b(?:not (?:only|just)\b|no\.(?= ?\d))", re.IGNORECASE)


class Reading(NamedTuple):
    """A text's tokens, and by their places, which of them are negated."""

    typed: list[str]
    tokens: list[str]  # in lower case
    negated: set[int]  # "bark" in "Dogs do not bark"
    negative: set[int]  # all of a clause that says no: "Dogs" too


def read(text: str, as_text: bool = False) -> Reading:
    """A hypothesis's reading or, `as_text`, a text's, whose capitals do not matter."""
    typed = tokenize(text, lower=as_text)
    tokens = typed if as_text else " ".join(typed).lower().split()
    if NEGATIONS.isdisjoint(tokens):
        return Reading(typed, tokens, set(), set())

    reading = Reading([], [], set(), set())
    for part in _PAUSE.split(_NO_NEGATION.sub("", text)):
        start, scope = len(reading.tokens), ""
        for word in tokenize(part, lower=as_text):
            place, token = len(reading.tokens), word.lower()
            if token in NEW_CLAUSE:
                start, scope = place, ""
            elif token in NEGATIONS and (token == "without" or reading.tokens[-1:] == ["with"]):
                scope = "phrase"  # a man with no hat is still walking
            elif token in NEGATIONS:
                scope = "clause"
                reading.negative.update(range(start, place))
                reading.negated.update(range(start, place) if token in WHOLE_CLAUSE else ())
            elif scope == "phrase" and token in STOP_WORDS - ARTICLES:
                scope = ""
            if scope:
                reading.negated.add(place)
                reading.negative.add(place)
            reading.typed.append(word)
            reading.tokens.append(token)
    if as_text:
        _widen_bare_negations(reading)
    return reading


def _widen_bare_negations(reading: Reading) -> None:
    """In "John is not here", no content word follows the "not". Then it is John that is negated."""
    for _, run in groupby(enumerate(sorted(reading.negative)), lambda found: found[1] - found[0]):
        clause = [place for _, place in run]
        if all(reading.tokens[i] in FUNCTION_WORDS for i in clause if i in reading.negated):
            reading.negated.update(clause)


def passive(tokens: list[str], verb: int) -> tuple[bool, ...]:
    """Whether the verb at this place is passive. Both answers, where it could be either."""
    if tokens[verb] in PREPOSITIONS or tokens[verb].endswith(("ing", "s")):
        return (False,)
    before = next((w for w in reversed(tokens[:verb]) if w in STOP_WORDS and w != "also"), "")
    if before in BE:
        return (True,)
    after = next((w for w in tokens[verb + 1 :] if w in STOP_WORDS), "")
    return (False, True) if after == "by" else (False,)  # a book written by her; it rose by 5%


def doubted(tokens: list[str]) -> set[int]:
    """The places of what a text does not quite assert: "win" in "She hopes to win"."""
    places: set[int] = set()
    for i, token in enumerate(tokens):
        verb = token not in MODALS and token not in ("may", "whether") and not token.endswith("ly")
        if token in HEDGES and (not verb or tokens[i + 1 : i + 2] in (["to"], ["that"])):
            month = token == "may" and (
                tokens[i - 1] in PREPOSITIONS or "".join(tokens[i + 1 : i + 2]).isdigit()
            )
            rest = (j for j in range(i + 1, len(tokens)) if tokens[j] not in FUNCTION_WORDS)
            places.update(islice(rest, 0 if month else 1))
    return places


def states(tokens: list[str], subject: int, link: int, target: int) -> bool:
    """Whether three places look like one statement, as in "the dog chased a small cat"."""
    left, right = tokens[subject + 1 : link], tokens[link + 1 : target]
    if tokens[link] in PREPOSITIONS:
        left = left[:-1] if tokens[link] == "than" else left
        return set(left) <= BE | ARTICLES | {"more", "less"} and set(right) <= ARTICLES
    if tokens[link - 1] in ARTICLES or (tokens[link].endswith("ing") and BE.isdisjoint(left)):
        return False  # a noun, or a description
    return (
        NEW_CLAUSE.isdisjoint(left + right)
        and PREPOSITIONS.isdisjoint(left)
        and right[:1] != ["of"]
        and sum(word not in FUNCTION_WORDS for word in left) <= 1
        and sum(word not in FUNCTION_WORDS for word in right) <= 2
    )
