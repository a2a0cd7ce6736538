"""The stretches of a long text that could be the evidence for a hypothesis."""

import re

from wordgeom.text.split_sentences import split_sentences

SHORT = 50  # words: a text of no more than this is judged whole
LONGEST = 100  # words in a sentence; anything longer is cut


def sentences(text: str) -> list[str]:
    found = []
    for sentence in filter(re.compile(r"[^\W_]").search, split_sentences(text)):
        words = sentence.split()
        # The cuts overlap, so that none parts the words of a claim for good.
        starts = range(0, len(words) - LONGEST // 4, LONGEST // 4) if len(words) > LONGEST else None
        found += [" ".join(words[i : i + LONGEST // 2]) for i in starts] if starts else [sentence]
    return found or [text]


def stretches(text: str) -> dict[str, bool]:
    """Each stretch, and whether it joins sentences of a long text.

    A short text is one stretch. A long one gives each sentence, then each with those after it.
    """
    if len(text) <= 2 * SHORT or len(text.split()) <= SHORT:
        return {text: False}
    parts, runs = sentences(text), []
    for start in range(len(parts) - 1):
        end = start + 2
        while end < len(parts) and len(" ".join(parts[start : end + 1]).split()) <= SHORT:
            end += 1
        runs.append(" ".join(parts[start:end]))
    return dict.fromkeys(parts, False) | dict.fromkeys(runs, True)
