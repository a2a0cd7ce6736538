"""Where sentences end. sentencex knows the marks and the abbreviations, in pure Python."""

import re

from sentencex.languages import English
from sentencex.terminators import GLOBAL_SENTENCE_TERMINATORS

from wordgeom.text.tokens import STOP_WORDS

CONTEXT = 24  # characters on each side of a mark that decide whether a sentence ends there

_MARKS = "…" + "".join(mark for mark in GLOBAL_SENTENCE_TERMINATORS if mark <= "\uffff")
_LAST_WORD = re.compile(r"(?s)(?:.*[^\w'’])?(.*)")
_OPENERS = {word.capitalize() for word in STOP_WORDS} - {"Will"}
_MORE = {"approx", "ca", "cf", "ch", "eq", "eqs", "figs", "vol"}
# sentencex lists these as abbreviations, which they seldom are unless a number follows.
_ALSO_WORDS = frozenset(
    "i arc ark art con fed id ill ken man mar mass may me miss no ok ore wash".split()  # noqa: SIM905
)


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, each on one line. A blank line always ends one.

    >>> split_sentences("See Fig. 2 in Green et al. (1999). It rained on Jan. 5.")
    ['See Fig. 2 in Green et al. (1999).', 'It rained on Jan. 5.']
    """
    if not isinstance(text, str):
        raise ValueError(f"A text must be a str, not {type(text).__name__}.")
    parts = _Prose().segment(re.sub(r"\n\s*\n", "\n\n", text))
    return [sentence for part in parts if (sentence := " ".join(part.split()))]


class _Prose(English):
    """sentencex's English, shown only a mark's surroundings so that its time stays linear."""

    language = "en-prose"
    abbreviations = English.abbreviations | _MORE
    sentence_break_regex = re.compile(rf"""([{_MARKS}]+)["'”’»)\]」』）]*(?:\[\d+\])*""")

    def get_skippable_ranges(self, text: str) -> list[tuple[int, int]]:
        return []  # a quotation can hold many sentences, and a stray bracket would swallow them

    def get_lastword(self, text: str) -> str:
        return _LAST_WORD.findall(text)[0]

    def findBoundary(self, text: str, match: re.Match[str]) -> int | None:
        (start, end), mark = match.span(), match[1]
        head, tail = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
        if mark[-1] not in ".!?…":  # the marks of other scripts need no space after them
            return end
        if not tail[:1].isspace():
            return None
        following = "".join(tail.split()[:1])
        if following[:1] in (".", "!", "?"):
            return None
        if following[:1].islower():
            if match[0] not in (".", "!", "?"):
                return None  # as in: “Stop!” he said
            if mark == "." and text[0].isupper() and len(self.get_lastword(head)) <= 3:
                return None  # as in: 5 mg. a day, from a writer who uses capitals
        if mark == "!":
            return None if self.is_exclamation_word(head, tail) else end
        if self.is_abbreviation(head, tail, match[0]) and following not in _OPENERS:
            word = self.get_lastword(head).lower() in _ALSO_WORDS
            return end if word and not following[:1].isdigit() else None
        in_list = head[-1:].isdigit() and re.search(r"(^|\n) *\d\d?$", head)
        return None if in_list else end
